package dev.taintd.backlog;

import dev.taintd.model.Ref;
import dev.taintd.rules.Host;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.draft.TurnLimits;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;

/** The one measure of whether some pods fit in a turn: their number and their bytes, with the rest of their groups. */
@Component
public class TurnSize {

    /** So few fit however large they are, which spares a small change the query. */
    private static final int FEW_PODS = 32;

    private final PodQueries queries;
    private final TurnLimits limits;

    TurnSize(PodQueries queries, TurnLimits limits) {
        this.queries = queries;
        this.limits = limits;
    }

    /** From memory alone, so it can tell before a command runs that the pods on these nodes are too many. */
    public boolean exceedsTurn(Stream<Host> hosts) {
        return count(hosts) > limits.pods();
    }

    /** For the pods on these nodes. */
    public boolean fits(Draft draft, List<String> nodes) {
        long count = count(nodes.stream().flatMap(name -> draft.fleet().host(name).stream()));
        if (count == 0 || draft.isScratch()) {
            return true;
        }
        if (count > limits.pods()) {
            return false;
        }
        return (count <= FEW_PODS && haveNoGroups(draft, nodes))
                || fits(draft, PodFilter.live().onNodes(Set.copyOf(nodes)));
    }

    public boolean fits(Draft draft, PodFilter pods) {
        return draft.isScratch() || queries.fitWithTheirGroups(pods, limits.pods());
    }

    /** The next of these pods for a turn, by uid. */
    FollowUp.Page page(PodFilter pods, long after) {
        PodQueries.Keys found = queries.byAge(pods, after, limits.pods());
        return new FollowUp.Page(
                found.keys().stream()
                        .map(key -> new FollowUp.Item(key.seq(), key.uid()))
                        .toList(),
                found.more());
    }

    /** As many of these groups as one turn should take; at least one. */
    List<Ref> someOf(List<Ref> groups) {
        return queries.groupsThatFit(groups, limits.pods());
    }

    /** It loads the pods, which the turn is about to do anyway. */
    private static boolean haveNoGroups(Draft draft, List<String> nodes) {
        try {
            draft.pods().fetchNodes(nodes);
        } catch (JacksonException unreadable) {
            return false;
        }
        return draft.pods().outlinesOn(nodes).stream().allMatch(pod -> pod.group() == null);
    }

    private static long count(Stream<Host> hosts) {
        return hosts.mapToLong(host -> host.usage().pods()).sum();
    }
}
