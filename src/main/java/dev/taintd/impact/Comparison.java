package dev.taintd.impact;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.budget.BudgetLedger;
import dev.taintd.budget.BudgetService;
import dev.taintd.eviction.Brakes;
import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.eviction.NodeEdit;
import dev.taintd.eviction.Outlooks;
import dev.taintd.model.Countdown;
import dev.taintd.model.Disruption;
import dev.taintd.model.HeldBack;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Ref;
import dev.taintd.rules.Countdowns;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the fates of some pods before and after a command. It works from the nodes, and not from stored deadlines,
 * so it makes no difference whether the backlog has reached a pod.
 */
final class Comparison {

    /**
     * @param victims soonest first
     * @param postponed each with its new fate
     */
    record Result(List<Victim> victims, List<Victim> postponed, List<Pod> spared, List<Pod> staying) {}

    /** One bound pod, or the bound members of a group, as they were and as they are. */
    private record Unit(List<Pod> before, List<Pod> after) {

        String namespace() {
            return after.get(0).namespace();
        }
    }

    /** How the command moves a unit's departure. */
    private record Shift(Fate was, Fate is, boolean sooner, boolean later) {}

    /** One state of the fleet. */
    private record Side(EvictionPolicy policy, Outlooks outlooks, BudgetLedger ledger, Map<String, HeldBack> held) {

        Fate fateOf(List<Pod> unit) {
            Countdown first = null;
            for (Pod pod : unit) {
                first = Countdowns.sooner(first, Countdowns.soonest(outlooks.countdownsOf(pod)));
            }
            return first == null
                    ? Fate.STAYS
                    : new Fate(first, outlooks.of(unit), held.get(unit.get(0).uid()), policy.paused());
        }
    }

    private final Footprint footprint;
    private final Draft draft;
    private final Side before;
    private final Side after;
    private final Map<String, List<HoldEdit.Key>> prolonging;

    /** By the pod's uid or the group's name. */
    private final Map<Object, Unit> units = new LinkedHashMap<>();

    /** The members of a {@link dev.taintd.store.pod.PodClass} share one status object, and are judged once. */
    private final IdentityHashMap<PodStatus, Shift> shiftsOfClasses = new IdentityHashMap<>();

    Comparison(Footprint footprint, BudgetService budgets) {
        this.footprint = footprint;
        this.draft = footprint.draft();
        this.before = side(footprint.before(), budgets);
        this.after = side(draft.fleet(), budgets);
        this.prolonging = footprint.prolonging();
        add(footprint.changedPods());
    }

    /** Takes in those of these pods that are bound, with their groups. */
    void add(List<Pod> pods) {
        Set<Ref> groups = new LinkedHashSet<>();
        for (Pod pod : pods) {
            if (pod.bound() && pod.group() == null) {
                List<Pod> alone = List.of(pod);
                units.putIfAbsent(pod.uid(), footprint.changes(pod) ? unit(alone, List.of()) : new Unit(alone, alone));
            } else if (pod.bound() && !units.containsKey(pod.group())) {
                groups.add(pod.group());
            }
        }
        if (!groups.isEmpty()) {
            Map<Ref, List<Pod>> departed = byGroup(footprint.formerPods().stream()
                    .filter(pod -> pod.bound()
                            && pod.group() != null
                            && draft.pods().latest(pod).filter(Pod::bound).isEmpty()));
            byGroup(draft.pods().outlinesIn(groups).stream())
                    .forEach((group, members) ->
                            units.put(group, unit(members, departed.getOrDefault(group, List.of()))));
        }
    }

    /** The namespaces in which the command may change whom the budgets hold. */
    Set<String> contestedNamespaces() {
        Set<String> contested = Stream.concat(
                        footprint.namespaces().stream().filter(this::isBudgeted),
                        units.values().stream()
                                .filter(unit -> isBudgeted(unit.namespace())
                                        && (isProlonged(unit)
                                                || !before.fateOf(unit.before()).equals(after.fateOf(unit.after()))))
                                .map(Unit::namespace))
                .collect(Collectors.toSet());
        return contested.isEmpty() || anyHoldWaits(draft.fleet()) || anyHoldWaits(footprint.before())
                ? contested
                : Set.of();
    }

    /** Once at most, and after every pod that counts down in these namespaces has been added. */
    void weighBudgets(Set<String> namespaces) {
        Predicate<Pod> concerned = pod -> namespaces.contains(pod.namespace());
        before.ledger()
                .supposeGone(footprint.changedPods().stream().filter(concerned).toList());
        before.ledger()
                .supposeBack(footprint.formerPods().stream().filter(concerned).toList());
        List<Unit> rivals = units.values().stream()
                .filter(unit -> namespaces.contains(unit.namespace()))
                .toList();
        weigh(before, rivals.stream().map(Unit::before).toList());
        weigh(after, rivals.stream().map(Unit::after).toList());
    }

    Result result() {
        Result result = new Result(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Pod pod : footprint.changedPods()) {
            Disruption disruption = pod.status().disruption();
            // A source that reports a pod's end evicts nobody, unless it drops the pod's whole node.
            if (disruption != null
                    && (!pod.mirrored()
                            || draft.fleet()
                                    .host(requireNonNull(pod.status().nodeName()))
                                    .isEmpty())
                    && footprint.former(pod).filter(Pod::bound).isPresent()) {
                result.victims()
                        .add(new Victim(
                                pod,
                                draft.now(),
                                Fate.STAYS,
                                disruption.reason() == Disruption.Reason.GroupMemberEvicted,
                                false));
            }
        }
        Map<String, BiPredicate<Pod, List<Countdown>>> staying = new HashMap<>();
        units.values().forEach(unit -> sort(unit, result, staying));
        result.victims().sort(Comparator.comparing(Victim::evictAt));
        result.postponed().sort(Comparator.comparing(Victim::evictAt));
        return result;
    }

    /** When the pod and its group fall due after the command; null for never. It must have been added. */
    @Nullable
    Instant dueAt(Pod pod) {
        Unit unit = units.get(requireNonNullElse(pod.group(), pod.uid()));
        return unit == null ? null : after.outlooks().of(unit.after()).dueAt();
    }

    /** @param staying by node, once it has been asked for */
    private void sort(Unit unit, Result result, Map<String, BiPredicate<Pod, List<Countdown>>> staying) {
        Shift shift = standsForItsClass(unit)
                ? shiftsOfClasses.computeIfAbsent(unit.after().get(0).status(), status -> shiftOf(unit))
                : shiftOf(unit);
        Countdown cause = shift.is().cause();
        for (Pod pod : unit.after()) {
            Optional<Pod> former = footprint.former(pod);
            boolean arrived = former.filter(Pod::bound).isEmpty();
            if (cause != null && (shift.sooner() || arrived || shift.later())) {
                boolean takenAlong = pod.group() != null
                        && !after.outlooks().countdownsOf(pod).contains(cause);
                (shift.sooner() || arrived ? result.victims() : result.postponed())
                        .add(new Victim(
                                pod, requireNonNull(cause.evictAt()), shift.is(), takenAlong, former.isEmpty()));
            } else if (cause == null && shift.was().cause() != null && !arrived) {
                result.spared().add(pod);
            } else if (former.isPresent()
                    && staying.computeIfAbsent(requireNonNull(pod.status().nodeName()), this::stayingOn)
                            .test(pod, after.outlooks().countdownsOf(pod))) {
                result.staying().add(pod);
            }
        }
    }

    /** A pod fares as the rest of its class does, unless a group, a budget or the command itself singles it out. */
    private boolean standsForItsClass(Unit unit) {
        Pod pod = unit.after().get(0);
        return pod.group() == null && !footprint.changes(pod) && !isBudgeted(unit.namespace());
    }

    private boolean isBudgeted(String namespace) {
        return before.ledger().hasBudgets(namespace) || after.ledger().hasBudgets(namespace);
    }

    private Shift shiftOf(Unit unit) {
        Fate was = before.fateOf(unit.before());
        Fate is = after.fateOf(unit.after());
        if (is.cause() == null) {
            return new Shift(was, is, false, false);
        }
        boolean budgeted = unit.after().stream().anyMatch(after.ledger()::covers);
        return new Shift(
                was,
                is,
                is.isSoonerThan(was, budgeted, draft.now()) || isSurer(unit, was, is),
                !is.lapsesFirst() && was.isSoonerThan(is, budgeted, draft.now()));
    }

    /** Its times are the same, but it has lost a chance to be spared while it waits. */
    private boolean isSurer(Unit unit, Fate was, Fate is) {
        Instant dueAt = is.outlook().dueAt();
        return (was.isHeldWithoutEnd() && isProlonged(unit))
                || (after.policy().isFasterThan(before.policy())
                        && is.heldBack() == null
                        && dueAt != null
                        && !dueAt.isAfter(draft.now()));
    }

    private boolean isProlonged(Unit unit) {
        return !prolonging.isEmpty()
                && unit.after().stream()
                        .anyMatch(pod -> prolonging.getOrDefault(pod.status().nodeName(), List.of()).stream()
                                .anyMatch(hold -> after.outlooks().countdownsOf(pod).stream()
                                        .anyMatch(countdown -> countdown.taint().hasIdentityOf(hold.taint())
                                                && Objects.equals(countdown.device(), hold.device()))));
    }

    private BiPredicate<Pod, List<Countdown>> stayingOn(String node) {
        return footprint.edit(node).map(NodeEdit::staying).orElse((pod, countdowns) -> false);
    }

    /** @param departed members that the command has ended */
    private Unit unit(List<Pod> members, List<Pod> departed) {
        List<Pod> formerly = new ArrayList<>(departed.size() + members.size());
        members.forEach(pod -> footprint.former(pod).filter(Pod::bound).ifPresent(formerly::add));
        formerly.addAll(departed);
        return new Unit(formerly, members);
    }

    private Side side(Fleet fleet, BudgetService budgets) {
        return new Side(
                EvictionPolicy.of(fleet),
                new Outlooks(fleet, draft.now()),
                budgets.ledger(draft, fleet),
                new HashMap<>());
    }

    private void weigh(Side side, List<List<Pod>> rivals) {
        side.held().putAll(Brakes.forecast(rivals, side.outlooks(), side.ledger(), draft.now()));
    }

    private static Map<Ref, List<Pod>> byGroup(Stream<Pod> members) {
        return members.collect(
                Collectors.groupingBy(pod -> requireNonNull(pod.group()), LinkedHashMap::new, Collectors.toList()));
    }

    private static boolean anyHoldWaits(Fleet fleet) {
        return fleet.nodes()
                .flatMap(Node::allTaints)
                .flatMap(taint -> taint.holds().stream())
                .anyMatch(hold -> hold.terms().respectBudgetsForSeconds() != null);
    }
}
