package dev.taintd.backlog;

import dev.taintd.model.Pod;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.jdbc.Chunks;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.web.Page;
import java.util.List;

/** A follow-up that finds its pods by a search, and loads them whole. */
public abstract class PodFollowUp implements FollowUp {

    /** A step may change the whole group of each of its pods, so steps are small. */
    private static final int PODS_PER_STEP = 10;

    private final TurnSize size;
    private final PodQueries queries;

    protected PodFollowUp(TurnSize size, PodQueries queries) {
        this.size = size;
        this.queries = queries;
    }

    /** @param position of the change; pods that were made later are not its concern */
    protected abstract PodFilter pods(List<String> subjects, long position);

    protected abstract void applyTo(Draft draft, List<Pod> pods);

    @Override
    public boolean applyAtOnce(Draft draft, List<String> subjects) {
        PodFilter pods = pods(subjects, draft.position());
        if (draft.isLarge() || !size.fits(draft, pods)) {
            return false;
        }
        applyTo(draft, queries.all(draft.pods(), pods));
        return true;
    }

    @Override
    public Page find(List<String> subjects, long position, long after) {
        return size.page(pods(subjects, position), after);
    }

    @Override
    public boolean apply(Draft draft, List<String> uids) {
        draft.pods().fetchUids(uids);
        long start = draft.position();
        for (List<String> some : Chunks.of(uids, PODS_PER_STEP)) {
            if (draft.position() > start && draft.isLarge()) {
                return false;
            }
            applyTo(draft, draft.pods().withUids(some));
        }
        return true;
    }
}
