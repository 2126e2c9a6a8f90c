package dev.taintd.backlog;

import dev.taintd.eviction.Departures;
import dev.taintd.model.Pod;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.web.Page;
import java.util.Collection;
import java.util.List;

/** A follow-up that finds its pods by a search, and loads them whole. */
public abstract class PodFollowUp implements FollowUp {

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

    /** A group's members go together, so that the deadline of those who are left moves once. */
    @Override
    public boolean apply(Draft draft, List<String> uids) {
        Collection<List<Pod>> units = Departures.units(draft.pods().withUids(uids));
        long start = draft.position();
        for (List<Pod> unit : units) {
            if (draft.position() > start && draft.isLarge()) {
                return false;
            }
            applyTo(draft, draft.pods().withUids(unit.stream().map(Pod::uid).toList()));
        }
        return true;
    }
}
