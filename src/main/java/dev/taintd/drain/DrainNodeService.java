package dev.taintd.drain;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.budget.BudgetService;
import dev.taintd.cluster.ClusterService;
import dev.taintd.eviction.Brakes;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/** Reads, completes and skips the nodes of a drain. */
@Service
public class DrainNodeService {

    private interface Step {
        DrainPart take(Draft draft, Drain drain, Node node, DrainPart part);
    }

    private final Store store;
    private final DrainSteps steps;
    private final Rehearsals rehearsals;
    private final BudgetService budgets;
    private final ClusterService cluster;

    DrainNodeService(
            Store store, DrainSteps steps, Rehearsals rehearsals, BudgetService budgets, ClusterService cluster) {
        this.store = store;
        this.steps = steps;
        this.rehearsals = rehearsals;
        this.budgets = budgets;
        this.cluster = cluster;
    }

    /** @param states empty for all */
    Page<DrainNode> list(Caller caller, Ref ref, Set<DrainPart.State> states, Paging paging) {
        Ref after = paging.after(Ref.class);
        return store.read(caller, draft -> {
            Fleet fleet = draft.fleet();
            if (!caller.readsFleet()
                    && fleet.find(Drain.KIND, ref).stream()
                            .flatMap(drain -> new Progress(drain, fleet).hosts())
                            .noneMatch(host -> mayRead(caller, fleet, host.name()))) {
                caller.requireReader();
            }
            Drain drain = Drain.require(fleet, ref);
            List<String> names = drain.members(fleet).stream()
                    .filter(name -> (after == null || name.compareTo(after.name()) > 0) && mayRead(caller, fleet, name))
                    .filter(name -> paging.selector()
                            .matches(fleet.node(name)
                                    .map(node -> node.meta().labels())
                                    .orElse(Map.of())))
                    .filter(name -> states.isEmpty()
                            || states.contains(fleet.node(name)
                                    .map(drain::partOf)
                                    .map(DrainPart::state)
                                    .orElse(DrainPart.State.Done)))
                    .limit(paging.limit() + 1L)
                    .toList();
            return paging.cut(names, Ref::of, draft.base())
                    .map(page -> page.stream().map(waits(draft, drain)::show).toList());
        });
    }

    DrainNode get(Caller caller, Ref ref, String node) {
        caller.requireNodeReader(node);
        return store.read(caller, draft -> {
            draft.fleet().node(node).ifPresent(found -> caller.requireNodeReader(found.meta()));
            return waits(draft, requireMember(draft.fleet(), ref, node)).show(node);
        });
    }

    public DrainNode complete(Call call, Ref ref, String name, Completion completion) {
        return change(
                call,
                ref,
                name,
                completion.verified(),
                (draft, drain, node, part) -> steps.complete(draft, drain, node, part, completion));
    }

    DrainNode skip(Call call, Ref ref, String name, @Nullable String reason) {
        return change(
                call, ref, name, true, (draft, drain, node, part) -> steps.skip(draft, drain, node, part, reason));
    }

    /** @param overrules whether the step spares the node something that the drain asks of it */
    private DrainNode change(Call call, Ref ref, String name, boolean overrules, Step step) {
        Caller caller = call.caller();
        caller.requireNodeAgent(name, "complete or skip");
        return store.write(call, draft -> {
            Node node = draft.fleet().node(name).orElse(null);
            if (node != null) {
                caller.requireCovers(node.meta());
            }
            Drain drain = requireMember(draft.fleet(), ref, name);
            if (overrules || caller.isOperator()) {
                DrainAccess.requireSteerable(caller, drain);
            }
            DrainPart part = node == null ? null : drain.partOf(node);
            if (node == null || part == null) {
                return DrainNode.of(name, null);
            }
            DrainPart after = step.take(draft, drain, node, part);
            return DrainNode.of(name, after, after.awaitsRetest() ? Waits.FOR_A_PLACE : null, List.of());
        });
    }

    private Waits waits(Draft draft, Drain drain) {
        return new Waits(
                draft,
                drain,
                rehearsals.on(draft),
                new Brakes(draft, budgets),
                SingletonSupplier.of(() -> cluster.status(draft.caller())));
    }

    private static boolean mayRead(Caller caller, Fleet fleet, String node) {
        return caller.readsFleet()
                || fleet.node(node)
                        .filter(found -> caller.readsNode(found.meta()))
                        .isPresent();
    }

    private static Drain requireMember(Fleet fleet, Ref ref, String node) {
        Drain drain = Drain.require(fleet, ref);
        if (drain.stands() ? fleet.node(node).map(drain::partOf).isEmpty() : !drain.lists(node)) {
            throw ProblemType.NOT_FOUND.because("node " + Violation.quote(node) + " is not in the drain " + ref);
        }
        return drain;
    }
}
