/** A small, lively fleet for an empty database, to look around in. */
@NullMarked
package dev.taintd.local.demo;

import org.jspecify.annotations.NullMarked;
