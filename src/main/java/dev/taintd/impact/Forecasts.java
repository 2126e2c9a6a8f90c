package dev.taintd.impact;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.budget.BudgetLedger;
import dev.taintd.budget.BudgetService;
import dev.taintd.budget.DisruptionBudget;
import dev.taintd.eviction.Brakes;
import dev.taintd.eviction.Departures;
import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.eviction.PodSync;
import dev.taintd.model.HeldBack;
import dev.taintd.model.Pod;
import dev.taintd.model.Times;
import dev.taintd.placement.Placement;
import dev.taintd.placement.Relocation;
import dev.taintd.problem.ProblemException;
import dev.taintd.rules.Holds;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Turns a command's footprint into its impact, by asking the brakes and the judge that will later decide. */
@Service
public class Forecasts {
    public static final int MAX_RELOCATED = 10_000;

    /** Victims times nodes. A larger relocation is worked out outside the write lane. */
    private static final long MAX_JUDGED_IN_TURN = 500_000;

    private static final int MAX_RIVALS_IN_TURN = 2000;

    private final PodSync podSync;
    private final PodQueries queries;
    private final BudgetService budgets;
    private final Placement placement;

    Forecasts(PodSync podSync, PodQueries queries, BudgetService budgets, Placement placement) {
        this.podSync = podSync;
        this.queries = queries;
        this.budgets = budgets;
        this.placement = placement;
    }

    /** The impact of the draft's changes after this position, with nothing hidden. */
    public Impact of(Draft draft, long start, boolean relocate) {
        Footprint footprint = new Footprint(draft, start);
        footprint.sort(podSync.podsOn(draft, footprint.threatenedNodes()).orElseThrow());
        List<Victim> victims = footprint.victims;
        if (relocate && victims.size() > MAX_RELOCATED) {
            throw ProblemException.invalid(
                    "",
                    "relocate and maxStranded take at most %d victims, and this change has %d; change fewer nodes at a time"
                            .formatted(MAX_RELOCATED, victims.size()));
        }
        if (relocate && (long) victims.size() * draft.fleet().hosts().size() > MAX_JUDGED_IN_TURN) {
            draft.willDefer();
        }
        Map<String, Relocation.Landing> landings = relocate ? relocate(draft, victims) : Map.of();
        Map<String, HeldBack> held = held(draft, victims);
        return new Impact(
                footprint.nodes(),
                victims.stream()
                        .map(victim -> Impact.Affected.of(
                                victim,
                                held.get(victim.pod().uid()),
                                landings.getOrDefault(victim.pod().uid(), Relocation.Landing.NONE),
                                draft.now()))
                        .toList(),
                footprint.spared.stream().map(Impact.Affected::of).toList(),
                footprint.staying.stream().map(Impact.Affected::of).toList(),
                0,
                List.of(),
                footprint.digest());
    }

    /** @param victims soonest first */
    private Map<String, Relocation.Landing> relocate(Draft draft, List<Victim> victims) {
        Fleet fleet = draft.fleet().fork();
        victims.stream()
                .findFirst()
                .map(Victim::evictAt)
                .ifPresent(first -> fleet.withLapsedHolds(first)
                        .forEach(node -> fleet.setNode(node.name(), Holds.lapse(node, first))));
        Map<String, Instant> departures =
                victims.stream().collect(Collectors.toMap(victim -> victim.pod().uid(), Victim::evictAt));
        return new Relocation(placement, draft, fleet)
                .move(
                        victims.stream().map(Victim::pod).toList(),
                        pod -> Times.later(draft.now(), departures.get(pod.uid())));
    }

    private Map<String, HeldBack> held(Draft draft, List<Victim> victims) {
        if (victims.isEmpty()) {
            return Map.of();
        }
        List<Pod> counting = victims.stream()
                .filter(victim -> victim.cause() != null)
                .map(Victim::pod)
                .toList();
        if (EvictionPolicy.of(draft.fleet()).paused()) {
            return victims.stream()
                    .filter(victim -> victim.cause() != null && !victim.lapsesFirst())
                    .collect(Collectors.toMap(victim -> victim.pod().uid(), victim -> HeldBack.PAUSED));
        }
        Set<String> namespaces = atStake(draft, counting);
        if (namespaces.isEmpty()) {
            return Map.of();
        }
        Map<Object, List<Pod>> units = new HashMap<>();
        Stream.concat(
                        counting.stream().filter(pod -> namespaces.contains(pod.namespace())),
                        rivals(draft, namespaces).stream())
                .filter(Pod::bound)
                .forEach(pod -> units.computeIfAbsent(
                        requireNonNullElse(pod.group(), pod.uid()), absent -> Departures.unit(draft, pod)));
        return new Brakes(draft, budgets).forecast(List.copyOf(units.values()));
    }

    /** The namespaces in which a budget has a say over one of these pods. */
    private Set<String> atStake(Draft draft, List<Pod> pods) {
        BudgetLedger ledger = budgets.ledger(draft);
        boolean anyHoldWaits = draft.fleet().count(DisruptionBudget.KIND) > 0
                && pods.stream()
                        .map(pod -> requireNonNull(pod.status().nodeName()))
                        .distinct()
                        .flatMap(node -> draft.fleet().requireNode(node).allTaints())
                        .flatMap(taint -> taint.holds().stream())
                        .anyMatch(hold -> hold.terms().respectBudgetsForSeconds() != null);
        return anyHoldWaits
                ? pods.stream().filter(ledger::covers).map(Pod::namespace).collect(Collectors.toSet())
                : Set.of();
    }

    /** The pods that were counting down before, and will use the same budgets' room. */
    private List<Pod> rivals(Draft draft, Set<String> namespaces) {
        if (draft.isScratch()) {
            return draft.pods().changed().stream()
                    .filter(pod -> pod.status().evictAt() != null)
                    .toList();
        }
        PodFilter filter = PodFilter.visibleTo(Caller.SYSTEM, namespaces).countingDown();
        if (!draft.isPreview() && !queries.fitInOneTurn(filter, MAX_RIVALS_IN_TURN)) {
            draft.willDefer();
        }
        return Stream.concat(
                        queries.all(draft.pods(), filter).stream(),
                        draft.pods().changed().stream()
                                .filter(pod -> pod.status().evictAt() != null))
                .toList();
    }
}
