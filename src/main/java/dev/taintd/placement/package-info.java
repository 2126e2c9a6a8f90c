/** Chooses nodes for pods, makes room by preemption, and tries waiting pods again. */
@NullMarked
package dev.taintd.placement;

import org.jspecify.annotations.NullMarked;
