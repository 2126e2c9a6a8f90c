package dev.taintd.drain;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.budget.BudgetService;
import dev.taintd.cluster.ClusterService;
import dev.taintd.cluster.ClusterStatus;
import dev.taintd.eviction.Brakes;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.Waiting;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/** Reads and completes the nodes of a drain. What each waits for is worked out on reading, by the code that decides. */
@Service
public class DrainNodeService {

    private final Store store;
    private final DrainSteps steps;
    private final Rehearsals rehearsals;
    private final BudgetService budgets;
    private final ClusterService cluster;

    DrainNodeService(
            Store store, DrainSteps steps, Rehearsals rehearsals, BudgetService budgets, ClusterService cluster) {
        this.cluster = cluster;
        this.store = store;
        this.steps = steps;
        this.rehearsals = rehearsals;
        this.budgets = budgets;
    }

    /** @param states empty for all */
    Page<DrainNode> list(Caller caller, Ref ref, Set<DrainPart.State> states, Paging paging) {
        Ref after = paging.after(Ref.class);
        return store.read(caller, draft -> {
            Fleet fleet = draft.fleet();
            if (!caller.readsFleet()
                    && fleet.find(Drain.KIND, ref).stream()
                            .flatMap(drain -> drain.status().members().stream())
                            .noneMatch(name -> mayRead(caller, fleet, name))) {
                caller.requireReader();
            }
            Drain drain = find(fleet, ref);
            List<String> names = drain.status().members().stream()
                    .filter(name -> (after == null || name.compareTo(after.name()) > 0) && mayRead(caller, fleet, name))
                    .filter(name -> paging.selector()
                            .matches(fleet.node(name)
                                    .map(node -> node.meta().labels())
                                    .orElse(Map.of())))
                    .filter(name -> states.isEmpty()
                            || states.contains(partOf(drain, fleet, name)
                                    .map(DrainPart::state)
                                    .orElse(DrainPart.State.Done)))
                    .limit(paging.limit() + 1L)
                    .toList();
            return paging.cut(names, Ref::of, draft.base()).map(page -> show(draft, drain, page));
        });
    }

    DrainNode get(Caller caller, Ref ref, String node) {
        caller.requireNodeReader(node);
        return store.read(caller, draft -> {
            draft.fleet().node(node).ifPresent(found -> caller.requireNodeReader(found.meta()));
            return show(draft, requireMember(draft.fleet(), ref, node), List.of(node))
                    .get(0);
        });
    }

    public DrainNode complete(Call call, Ref ref, String name, Completion completion) {
        Caller caller = call.caller();
        caller.requireNodeAgent(name);
        return store.write(call, draft -> {
            Node node = draft.fleet().node(name).orElse(null);
            if (node != null) {
                caller.requireCovers(node.meta());
            }
            Drain drain = requireMember(draft.fleet(), ref, name);
            if (caller.isOperator()) {
                caller.requireKey(drain.spec().key());
            }
            DrainPart part = node == null ? null : drain.partOf(node);
            return DrainNode.of(
                    name, node == null || part == null ? null : steps.complete(draft, drain, node, part, completion));
        });
    }

    private List<DrainNode> show(Draft draft, Drain drain, List<String> names) {
        Pace pace = new Pace(new Progress(drain, draft.fleet()), draft.fleet(), draft.now());
        Supplier<Rehearsal> rehearsal = rehearsals.on(draft);
        Brakes brakes = new Brakes(draft, budgets);
        Supplier<ClusterStatus> clusterStatus = SingletonSupplier.of(() -> cluster.status(draft.caller()));
        WaitingFor unexamined = WaitingFor.turn("this page has too many nodes to try them all; read this one alone");
        return names.stream()
                .map(name -> {
                    DrainPart part = partOf(drain, draft.fleet(), name).orElse(null);
                    if (part == null) {
                        return DrainNode.of(name, null);
                    }
                    Node node = draft.fleet().requireNode(name);
                    return DrainNode.of(
                            name,
                            part,
                            switch (part.state()) {
                                case Waiting ->
                                    pace.objection(node)
                                            .orElseGet(() -> rehearsal.get().isSpent()
                                                    ? unexamined
                                                    : rehearsal
                                                            .get()
                                                            .tryOut(drain, node)
                                                            .waitingFor());
                                case Draining ->
                                    draft.hasLoadedItsShare()
                                            ? new WaitingFor(WaitingFor.Reason.Pods, unexamined.detail())
                                            : whileDraining(draft, drain, node, brakes, clusterStatus);
                                case Drained -> afterReboot(draft, drain, node, part);
                                case Failed, Done -> null;
                            },
                            part.state().closed() && !draft.hasLoadedItsShare()
                                    ? Leavers.staying(draft, node, drain.spec())
                                    : List.of());
                })
                .toList();
    }

    private static WaitingFor whileDraining(
            Draft draft, Drain drain, Node node, Brakes brakes, Supplier<ClusterStatus> cluster) {
        List<Pod> left = Leavers.on(draft, node, drain.spec());
        String obstacle =
                node.mirrored() ? cluster.get().obstacleOn(node.name()).orElse(null) : null;
        if (obstacle == null && !(node.mirrored() && left.isEmpty())) {
            return Leavers.describe(left, brakes, draft.caller());
        }
        return new WaitingFor(
                WaitingFor.Reason.Cluster,
                requireNonNullElse(obstacle, "the cluster has yet to confirm that the node is closed and empty"));
    }

    private static @Nullable WaitingFor afterReboot(Draft draft, Drain drain, Node node, DrainPart part) {
        if (!drain.spec().completeOnReboot() || !DrainSteps.wasRebooted(node, part)) {
            return null;
        }
        return new OutOfService(drain, draft.now())
                .newTrouble(node, part)
                .map(taint -> WaitingFor.turn("it was rebooted, and is not in service while it has " + taint))
                .orElse(null);
    }

    private static Optional<DrainPart> partOf(Drain drain, Fleet fleet, String node) {
        return fleet.node(node).map(drain::partOf);
    }

    private static boolean mayRead(Caller caller, Fleet fleet, String node) {
        return caller.readsFleet()
                || fleet.node(node)
                        .filter(found -> caller.readsNode(found.meta()))
                        .isPresent();
    }

    private static Drain find(Fleet fleet, Ref ref) {
        return fleet.find(Drain.KIND, ref).orElseThrow(() -> ProblemException.notFound(Drain.KIND.name(), ref));
    }

    private static Drain requireMember(Fleet fleet, Ref ref, String node) {
        Drain drain = find(fleet, ref);
        if (!drain.lists(node)) {
            throw ProblemType.NOT_FOUND.because("node " + Violation.quote(node) + " is not in the drain " + ref);
        }
        return drain;
    }
}
