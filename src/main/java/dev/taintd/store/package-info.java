/** Keeps everything in PostgreSQL: one lane for writes, the event feed, and an in-memory copy of the fleet. */
@NullMarked
package dev.taintd.store;

import org.jspecify.annotations.NullMarked;
