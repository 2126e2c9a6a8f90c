package dev.taintd.kubernetes.connector;

import dev.taintd.access.Caller;
import dev.taintd.budget.BudgetService;
import dev.taintd.cluster.ConditionalOnCluster;
import dev.taintd.kubernetes.apply.PodImports;
import dev.taintd.kubernetes.apply.Pruner;
import dev.taintd.kubernetes.manifest.FleetWriter;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.kubernetes.translation.Slice;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.draft.Draft;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Brings one object's copy in step with the view, as a pruning import would. */
@Component
@ConditionalOnCluster
class Copier {

    static final Caller CLUSTER = Caller.operator(Hold.CLUSTER);

    private final FleetWriter fleetWriter;
    private final PodImports pods;
    private final Pruner pruner;
    private final BudgetService budgets;

    Copier(FleetWriter fleetWriter, PodImports pods, Pruner pruner, BudgetService budgets) {
        this.fleetWriter = fleetWriter;
        this.pods = pods;
        this.pruner = pruner;
        this.budgets = budgets;
    }

    /**
     * An object that cannot be translated keeps the copy that it has.
     *
     * @return why it has no current copy now, if the store refuses it
     */
    Optional<String> copy(Draft draft, ObjectKey key, ClusterView view, Supplier<Map<String, List<Slice>>> slices) {
        try {
            return draft.attempt(CLUSTER, same -> switch (key.kind()) {
                case Node ->
                    node(draft, key, view, slices.get().getOrDefault(key.ref().name(), List.of()));
                case PodDisruptionBudget -> budget(draft, key, view);
                default -> pod(draft, key, view);
            });
        } catch (ProblemException refused) {
            return Optional.of(refused.detail());
        }
    }

    private Optional<String> node(Draft draft, ObjectKey key, ClusterView view, List<Slice> slices) {
        view.node(key.ref().name()).ifPresent(node -> {
            fleetWriter.node(draft, node, true);
            slices.forEach(slice -> fleetWriter.slice(draft, slice, true));
        });
        if (view.uidOf(key).isEmpty()) {
            draft.fleet().node(key.ref().name()).filter(Node::mirrored).ifPresent(gone -> pruner.remove(draft, gone));
        }
        return Optional.empty();
    }

    private Optional<String> budget(Draft draft, ObjectKey key, ClusterView view) {
        view.budget(key.ref()).ifPresent(budget -> fleetWriter.mirrorBudget(draft, budget));
        if (view.uidOf(key).isEmpty()) {
            budgets.find(draft.fleet(), key.ref())
                    .filter(stored -> stored.meta().wasImportedBy(Hold.CLUSTER))
                    .ifPresent(gone -> budgets.delete(draft, gone.ref()));
        }
        return Optional.empty();
    }

    private Optional<String> pod(Draft draft, ObjectKey key, ClusterView view) {
        Optional<PodObject> shown = view.pod(key.ref());

        List<Pod> copies = draft
                .pods()
                .named(key.ref())
                .filter(stored -> stored.live() && stored.meta().wasImportedBy(Hold.CLUSTER))
                .filter(stored -> shown.isPresent() || !view.uidOf(key).equals(Optional.of(stored.uid())))
                .stream()
                .toList();
        pods.endThoseGone(draft, copies, ref -> shown);
        return shown.filter(PodImports::occupiesItsName).flatMap(pod -> {
            Optional<String> obstacle = PodImports.obstacleTo(draft, pod);
            if (obstacle.isEmpty()) {
                pods.mirror(draft, pod, warning -> {});
            }
            return obstacle;
        });
    }
}
