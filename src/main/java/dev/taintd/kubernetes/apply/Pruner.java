package dev.taintd.kubernetes.apply;

import dev.taintd.budget.BudgetService;
import dev.taintd.budget.DisruptionBudget;
import dev.taintd.eviction.SourceDepartures;
import dev.taintd.kubernetes.manifest.Entry;
import dev.taintd.kubernetes.manifest.Manifest;
import dev.taintd.kubernetes.manifest.ObjectKind;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.model.Resource;
import dev.taintd.model.SourceEnd;
import dev.taintd.node.NodeService;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Removes the nodes, pods and budgets that a caller imported before, and that its cluster no longer has. */
@Component
public class Pruner {

    private final NodeService nodes;
    private final BudgetService budgets;
    private final PodQueries queries;
    private final PodImports pods;
    private final SourceDepartures departures;

    Pruner(NodeService nodes, BudgetService budgets, PodQueries queries, PodImports pods, SourceDepartures departures) {
        this.nodes = nodes;
        this.budgets = budgets;
        this.queries = queries;
        this.pods = pods;
        this.departures = departures;
    }

    /** To be called before any node changes, whose preview would read only the outlines of these. */
    List<Pod> importedPods(Draft draft, Manifest manifest) {
        return manifest.holdsPods
                ? queries.all(
                        draft.pods(),
                        PodFilter.visibleTo(draft.caller(), Set.of())
                                .notEnded()
                                .importedBy(draft.caller().name()))
                : List.of();
    }

    /** Nodes go first, so that the guards count the pods that they still have. */
    void prune(Draft draft, Manifest manifest, List<Pod> imported, Results results) {
        for (Node node : manifest.nodes.isEmpty()
                ? List.<Node>of()
                : lacking(draft, draft.fleet().nodes(), manifest.nodes)) {
            remove(draft, node);
            results.pruned(ObjectKind.Node, node.ref());
        }
        Map<Ref, PodObject> shown = new HashMap<>();
        Stream.of(manifest.leavingPods, manifest.boundPods, manifest.unboundPods)
                .flatMap(List::stream)
                .forEach(entry -> shown.put(entry.ref(), entry.value()));
        pods.endThoseGone(draft, imported, ref -> Optional.ofNullable(shown.get(ref)));
        imported.stream()
                .filter(pod -> !shown.containsKey(pod.ref()) || !PodImports.occupiesItsName(shown.get(pod.ref())))
                .forEach(pod -> results.pruned(ObjectKind.Pod, pod.ref()));
        if (manifest.holdsPods || !manifest.budgets.isEmpty()) {
            for (DisruptionBudget budget :
                    lacking(draft, draft.fleet().all(DisruptionBudget.KIND).stream(), manifest.budgets)) {
                budgets.delete(draft, budget.ref());
                results.pruned(ObjectKind.PodDisruptionBudget, budget.ref());
            }
        }
    }

    /** With the copies of the pods that the caller's cluster had on it. */
    public void remove(Draft draft, Node node) {
        departures.end(
                draft,
                draft.pods().onNode(node.name()).stream()
                        .filter(pod -> pod.mirrored()
                                && pod.meta().wasImportedBy(draft.caller().name()))
                        .toList(),
                pod -> SourceEnd.NODE_GONE);
        nodes.delete(draft, draft.fleet().requireNode(node.name()), false);
    }

    private static <T extends Resource<T>> List<T> lacking(
            Draft draft, Stream<T> stored, List<? extends Entry<?>> shown) {
        Set<Ref> present = shown.stream().map(Entry::ref).collect(Collectors.toSet());
        return stored.filter(one -> !present.contains(one.ref())
                        && one.meta().wasImportedBy(draft.caller().name()))
                .toList();
    }
}
