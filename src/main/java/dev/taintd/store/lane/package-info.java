/** The write lane: writes take turns on one thread, and share their commits. */
@NullMarked
package dev.taintd.store.lane;

import org.jspecify.annotations.NullMarked;
