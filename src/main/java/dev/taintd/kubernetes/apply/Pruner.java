package dev.taintd.kubernetes.apply;

import dev.taintd.eviction.Departures;
import dev.taintd.kubernetes.manifest.Entry;
import dev.taintd.kubernetes.manifest.Manifest;
import dev.taintd.kubernetes.manifest.ObjectKind;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.model.Node;
import dev.taintd.model.Phase;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.node.NodeService;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Removes the nodes and pods that a caller imported before, and that its cluster no longer has. */
@Component
class Pruner {

    private final NodeService nodes;
    private final PodQueries queries;
    private final Departures departures;

    Pruner(NodeService nodes, PodQueries queries, Departures departures) {
        this.nodes = nodes;
        this.queries = queries;
        this.departures = departures;
    }

    /** To be called before any node changes, whose preview would read only the outlines of these. */
    List<Pod> importedPods(Draft draft, Manifest manifest) {
        return manifest.holdsPods
                ? queries.all(
                        draft.pods(),
                        PodFilter.visibleTo(draft.caller(), Set.of())
                                .inPhases(Set.of(Phase.Pending, Phase.Bound))
                                .importedBy(draft.caller().name()))
                : List.of();
    }

    /** Nodes go first, so that the guards count the pods that they still have. */
    void prune(Draft draft, Manifest manifest, List<Pod> imported, Results results) {
        Set<Ref> present = manifest.nodes.stream().map(Entry::ref).collect(Collectors.toSet());
        for (Node node : draft.fleet()
                .nodes()
                .filter(node -> !present.isEmpty()
                        && !present.contains(node.ref())
                        && node.meta().wasImportedBy(draft.caller().name()))
                .toList()) {
            nodes.delete(draft, node, false);
            results.pruned(ObjectKind.Node, node.ref());
        }
        Map<Ref, PodObject> shown = new HashMap<>();
        Stream.concat(manifest.boundPods.stream(), manifest.unboundPods.stream())
                .forEach(entry -> shown.put(entry.ref(), entry.value()));
        List<Pod> gone = imported.stream()
                .filter(pod -> !shown.containsKey(pod.ref()) || PodImports.isReplaced(pod, shown.get(pod.ref())))
                .flatMap(pod -> draft.pods().latest(pod).stream())
                .toList();
        gone.forEach(pod -> draft.caller().requireWorkloadWriter(pod.namespace()));
        departures.deleteAll(draft, gone);
        gone.stream()
                .filter(pod -> !shown.containsKey(pod.ref()))
                .forEach(pod -> results.pruned(ObjectKind.Pod, pod.ref()));
    }
}
