package dev.taintd.drain;

import dev.taintd.cluster.ClusterSettings;
import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.model.Node;
import dev.taintd.model.Plural;
import dev.taintd.model.Warning;
import dev.taintd.rules.Host;
import dev.taintd.store.draft.Draft;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What would block a new drain as things stand. */
final class DrainWarnings {

    private static final int MAX_NODES_NAMED = 20;

    private DrainWarnings() {}

    static List<Warning> about(Drain drain, Draft draft, Rehearsal rehearsal, ClusterSettings cluster) {
        Progress progress = new Progress(drain, draft.fleet());
        Pace pace = new Pace(progress, draft.fleet(), draft.now());
        List<Node> nodes = pace.waiting();
        List<Node> all = progress.hosts().map(Host::node).toList();
        List<Warning> warnings = new ArrayList<>();
        if (!cluster.acts() && all.stream().anyMatch(Node::mirrored)) {
            warnings.add(cluster.notCarriedOut());
        }
        if (!nodes.isEmpty() && nodes.stream().noneMatch(pace::allows)) {
            warnings.add(new Warning(
                    Warning.Code.DrainBlocked,
                    "no node can be begun now: "
                            + pace.objection(nodes.get(0)).orElseThrow().detail()));
        }
        if (EvictionPolicy.of(draft.fleet()).paused()) {
            warnings.add(new Warning(Warning.Code.DrainBlocked, "evictions are paused, so no pod will leave"));
        }
        long withoutBootId = all.stream().filter(node -> node.bootId() == null).count();
        if (drain.spec().completeOnReboot() && withoutBootId > 0) {
            warnings.add(new Warning(
                    Warning.Code.DrainBlocked,
                    "no bootId is known for " + Plural.of(withoutBootId, "node")
                            + ", whose reboot would not be noticed"));
        }
        if (progress.hosts().findAny().isEmpty()) {
            warnings.add(new Warning(Warning.Code.DrainBlocked, "its labelSelector selects no node yet"));
        }
        Integer maxFailed = drain.spec().maxFailed();
        if (maxFailed != null && maxFailed >= progress.maxUnavailable() && nodes.size() > progress.maxUnavailable()) {
            warnings.add(new Warning(
                    Warning.Code.DrainBlocked,
                    "Failed nodes count as out, so with maxUnavailable %d the drain waits once as many have failed, although maxFailed is %d"
                            .formatted(progress.maxUnavailable(), maxFailed)));
        }
        List<String> withoutDomain = all.stream()
                .filter(node -> Pace.lacksDomain(drain.spec(), node))
                .map(Node::name)
                .toList();
        if (!withoutDomain.isEmpty()) {
            warnings.add(new Warning(
                    Warning.Code.DomainLabelMissing,
                    "these nodes have no label %s, so each is taken alone: %s"
                            .formatted(drain.spec().domainLabel(), Pace.name(withoutDomain))));
        }
        warnings.addAll(aboutIgnoredTaints(new OutOfService(drain, draft.now()), all));
        warnings.addAll(aboutPods(drain, nodes, draft, rehearsal));
        return warnings;
    }

    /** An old taint on all its nodes marks a pool. On some of them it may just as well mark a fault. */
    private static List<Warning> aboutIgnoredTaints(OutOfService rule, List<Node> nodes) {
        Map<String, List<Node>> carriers = new TreeMap<>();
        nodes.forEach(node -> rule.ignoredKeys(node)
                .forEach(key -> carriers.computeIfAbsent(key, first -> new ArrayList<>())
                        .add(node)));
        return carriers.entrySet().stream()
                .filter(key -> key.getValue().size() < nodes.size())
                .limit(MAX_NODES_NAMED)
                .map(key -> new Warning(
                        Warning.Code.NotEvaluated,
                        "the taint %s closes only some of its nodes, and they count as in service unless outKeys names it: %s"
                                .formatted(
                                        key.getKey(),
                                        Pace.name(key.getValue().stream()
                                                .map(Node::name)
                                                .toList()))))
                .toList();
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
