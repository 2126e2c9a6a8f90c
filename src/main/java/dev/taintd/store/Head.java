package dev.taintd.store;

import java.time.Instant;

/**
 * The feed's counter row, and the time at which it was read.
 *
 * @param pruned the last event that is no longer kept
 */
record Head(Position position, Position pruned, long origin, Instant now) {}
