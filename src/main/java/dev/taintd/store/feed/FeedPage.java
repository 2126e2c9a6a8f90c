package dev.taintd.store.feed;

import java.util.List;

/** @param cursor the last position examined; with no events, the head */
public record FeedPage(List<Event> events, Position cursor) {}
