package dev.taintd.store.feed;

import java.time.Instant;

/**
 * The feed's counter row, and the time at which it was read.
 *
 * @param pruned the last event that is no longer kept
 */
public record Head(Position position, Position pruned, long origin, Instant now) {}
