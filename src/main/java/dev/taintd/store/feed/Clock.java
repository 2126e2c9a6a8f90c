package dev.taintd.store.feed;

import java.time.Instant;

/** taintd's only source of time is the database, so that all replicas agree. A test may put its own in between. */
public interface Clock {

    Instant now(Instant databaseTime);
}
