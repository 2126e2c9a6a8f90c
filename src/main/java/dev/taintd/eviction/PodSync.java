package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Caller;
import dev.taintd.job.Backlog;
import dev.taintd.job.FollowUp;
import dev.taintd.model.Pod;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Service;

/** Brings pods in step with their changed nodes: in the change's own turn if they are few, and else through the backlog. */
@Service
public class PodSync implements FollowUp {
    private static final int MAX_PODS_IN_TURN = 1000;

    /** So few fit in a turn however large they are. */
    private static final int FEW_PODS = 32;

    private final Deadlines deadlines;
    private final Departures departures;
    private final PodQueries queries;
    private final Backlog backlog;

    PodSync(Deadlines deadlines, Departures departures, PodQueries queries, Backlog backlog) {
        this.deadlines = deadlines;
        this.departures = departures;
        this.queries = queries;
        this.backlog = backlog;
    }

    /** Saves the nodes, all in this turn. */
    public void save(Draft draft, List<NodeEdit> edits) {
        List<String> nodes = edits.stream()
                .filter(edit -> edit.movesCountdowns() || Departures.isOutOfService(edit.after(), draft.now()))
                .map(edit -> edit.after().name())
                .toList();
        Optional<List<Pod>> pods = podsOn(draft, nodes);
        edits.forEach(edit -> draft.save(edit.after()));
        pods.ifPresentOrElse(few -> apply(draft, few), () -> backlog.add(draft, this, nodes));
    }

    /** Empty if they are too many for one turn. A caller's preview is outside the lane, and reads them all. */
    public Optional<List<Pod>> podsOn(Draft draft, List<String> nodes) {
        if (draft.isPreview() && !draft.caller().equals(Caller.SYSTEM)) {
            draft.pods().fetchOutlines(nodes);
        } else if (fitInTurn(draft, nodes)) {
            draft.pods().fetchNodes(nodes);
        } else {
            draft.willDefer();
            return Optional.empty();
        }
        return Optional.of(nodes.stream()
                .flatMap(node -> draft.pods().onNode(node).stream())
                .toList());
    }

    @Override
    public String task() {
        return "sync";
    }

    @Override
    public PodFilter pods(List<String> nodes, long position) {
        return PodFilter.live().onNodes(Set.copyOf(nodes));
    }

    @Override
    public void apply(Draft draft, List<Pod> pods) {
        deadlines.refresh(draft, pods.stream().filter(Pod::bound).toList());
        pods.stream()
                .filter(pod -> pod.status().stopping()
                        && Departures.isOutOfService(
                                draft, requireNonNull(pod.status().nodeName())))
                .forEach(pod -> departures.stop(draft, pod));
    }

    private boolean fitInTurn(Draft draft, List<String> nodes) {
        long count = nodes.stream()
                .flatMap(name -> draft.fleet().host(name).stream())
                .mapToLong(host -> host.usage().pods())
                .sum();
        return count == 0
                || (count <= MAX_PODS_IN_TURN
                        && !draft.isLarge()
                        && (count <= FEW_PODS
                                || queries.fitInOneTurn(pods(nodes, draft.position()), MAX_PODS_IN_TURN)));
    }
}
