/** A small, lively fleet for an empty database, to look around in. */
@NullMarked
package dev.taintd.demo;

import org.jspecify.annotations.NullMarked;
