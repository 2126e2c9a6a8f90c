package dev.taintd.backlog;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Pod;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import dev.taintd.web.Page;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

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
        Map<Object, List<String>> units = draft.pods().withUids(uids).stream()
                .collect(Collectors.groupingBy(
                        pod -> requireNonNullElse(pod.group(), pod.uid()),
                        LinkedHashMap::new,
                        Collectors.mapping(Pod::uid, Collectors.toList())));
        long start = draft.position();
        for (List<String> unit : units.values()) {
            if (draft.position() > start && draft.isLarge()) {
                return false;
            }
            applyTo(draft, draft.pods().withUids(unit));
        }
        return true;
    }
}
