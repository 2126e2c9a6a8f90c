package dev.taintd.job;

import dev.taintd.store.feed.Event;

/** A job that commits wake, besides its timer. A gap in the events that this replica has seen wakes it too. */
public interface EventDrivenJob extends BackgroundJob {

    /** Asked on the write lane's thread, so it must be quick. */
    boolean isWokenBy(Event event);
}
