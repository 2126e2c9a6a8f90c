/** Keeps everything in PostgreSQL. Features enter through {@link dev.taintd.store.Store}. */
@NullMarked
package dev.taintd.store;

import org.jspecify.annotations.NullMarked;
