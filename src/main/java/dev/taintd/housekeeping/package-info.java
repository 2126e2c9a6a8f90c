/** Background jobs that keep the store itself in order. */
@NullMarked
package dev.taintd.housekeeping;

import org.jspecify.annotations.NullMarked;
