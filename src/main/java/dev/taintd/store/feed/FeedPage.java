package dev.taintd.store.feed;

import java.util.List;

/**
 * @param cursor the last position examined; with no events, the head
 * @param full it ended at a limit, so more may follow
 */
public record FeedPage(List<Event> events, Position cursor, boolean full) {}
