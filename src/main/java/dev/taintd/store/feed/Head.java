package dev.taintd.store.feed;

import java.time.Instant;

/**
 * The feed's counter row, and the time at which it was read.
 *
 * @param pruned the last event that is no longer kept
 * @param expiryCutoff the same as now, unless renewals may still be waiting behind a long turn
 */
public record Head(Position position, Position pruned, long origin, Instant now, Instant expiryCutoff) {}
