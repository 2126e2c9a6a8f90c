package dev.taintd.job;

import dev.taintd.model.Pod;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodFilter;
import java.util.List;

/** What a change does to its pods afterwards, in short turns, when they are too many for its own. */
public interface FollowUp {
    /** Stored in the backlog, so it never changes. */
    String task();

    /**
     * @param subjects some of those that one call to {@link Backlog#add} named
     * @param position of the change
     */
    PodFilter pods(List<String> subjects, long position);

    /** Must be safe to repeat: after a crash, another replica starts over. */
    void apply(Draft draft, List<Pod> pods);
}
