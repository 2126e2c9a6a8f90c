package dev.taintd.drain;

import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.model.Node;
import dev.taintd.model.Warning;
import dev.taintd.store.draft.Draft;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What would block a new drain as things stand. */
final class DrainWarnings {

    private static final int MAX_NODES_NAMED = 20;

    private DrainWarnings() {}

    static List<Warning> about(Drain drain, Draft draft, Rehearsal rehearsal) {
        Progress progress = new Progress(drain, draft.fleet());
        Turns turns = new Turns(progress, draft.fleet(), draft.now());
        List<Node> nodes = turns.waiting();
        List<Warning> warnings = new ArrayList<>();
        if (nodes.stream().noneMatch(turns::allows)) {
            warnings.add(new Warning(
                    Warning.Code.DrainBlocked,
                    "no node can be begun now: "
                            + turns.objection(nodes.get(0)).orElseThrow().detail()));
        }
        if (EvictionPolicy.of(draft.fleet()).paused()) {
            warnings.add(new Warning(Warning.Code.DrainBlocked, "evictions are paused, so no pod will leave"));
        }
        long withoutBootId =
                nodes.stream().filter(node -> node.bootId() == null).count();
        if (drain.spec().completeOnReboot() && withoutBootId > 0) {
            warnings.add(new Warning(
                    Warning.Code.DrainBlocked,
                    withoutBootId + " nodes have reported no bootId, so their reboot would not be noticed"));
        }
        warnings.addAll(aboutPods(drain, nodes, draft, rehearsal));
        return warnings;
    }

    private static List<Warning> aboutPods(Drain drain, List<Node> cheapestFirst, Draft draft, Rehearsal rehearsal) {
        List<Node> busy = new ArrayList<>(cheapestFirst);
        busy.removeIf(
                node -> draft.fleet().host(node.name()).orElseThrow().usage().pods() == 0);
        Collections.reverse(busy);
        List<Warning> warnings = new ArrayList<>();
        int tried = 0;
        for (; tried < busy.size() && warnings.size() < MAX_NODES_NAMED && !rehearsal.isSpent(); tried++) {
            WaitingFor why = rehearsal.tryOut(drain, busy.get(tried)).waitingFor();
            if (why.reason() != WaitingFor.Reason.Turn) {
                warnings.add(new Warning(
                        why.reason() == WaitingFor.Reason.Room ? Warning.Code.Stranded : Warning.Code.BudgetExceeded,
                        "node " + busy.get(tried).name() + ": " + why.detail()));
            }
        }
        if (tried < busy.size()) {
            warnings.add(new Warning(
                    Warning.Code.NotEvaluated,
                    "only the %d busiest of the %d nodes with pods were tried".formatted(tried, busy.size())));
        }
        return warnings;
    }
}
