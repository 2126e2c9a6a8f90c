/** Turns heartbeats, conditions and silence into taints, at a pace that cannot empty the fleet. */
@NullMarked
package dev.taintd.health;

import org.jspecify.annotations.NullMarked;
