package dev.taintd.impact;

import dev.taintd.access.Caller;
import dev.taintd.access.Digests;
import dev.taintd.backlog.PodSync;
import dev.taintd.backlog.TurnSize;
import dev.taintd.budget.BudgetService;
import dev.taintd.cluster.ClusterSettings;
import dev.taintd.model.Impact;
import dev.taintd.model.Pod;
import dev.taintd.model.Times;
import dev.taintd.placement.Placement;
import dev.taintd.placement.Relocation;
import dev.taintd.problem.ProblemException;
import dev.taintd.rules.Holds;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodClass;
import dev.taintd.store.pod.PodFilter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Turns a command's footprint into its impact, by asking the brakes and the judge that will later decide. */
@Service
public class Forecasts {

    public static final int MAX_RELOCATED = 10_000;

    private final PodSync podSync;
    private final TurnSize size;
    private final BudgetService budgets;
    private final Placement placement;
    private final ClusterSettings cluster;

    Forecasts(PodSync podSync, TurnSize size, BudgetService budgets, Placement placement, ClusterSettings cluster) {
        this.cluster = cluster;
        this.podSync = podSync;
        this.size = size;
        this.budgets = budgets;
        this.placement = placement;
    }

    /** For the draft's changes since the savepoint, however many pods that takes. Never in the write lane. */
    public Forecast of(Draft draft, Draft.Savepoint start, boolean relocate) {
        return of(new Footprint(draft, start), relocate);
    }

    Forecast of(Footprint footprint, boolean relocate) {
        return forecast(footprint, relocate, false).orElseThrow();
    }

    /** Empty if it takes more than a turn should. */
    Optional<Forecast> inTurn(Footprint footprint, boolean relocate) {
        return forecast(footprint, relocate, true);
    }

    private Optional<Forecast> forecast(Footprint footprint, boolean relocate, boolean inTurn) {
        Draft draft = footprint.draft();
        List<String> threatened = footprint.threatenedNodes();
        if (inTurn && !size.fits(draft, threatened)) {
            return Optional.empty();
        }
        Comparison comparison = new Comparison(footprint, budgets);
        comparison.add(draft.pods().outlinesOn(threatened));

        Set<String> contested = comparison.contestedNamespaces();
        if (!contested.isEmpty() || footprint.changesPolicy()) {
            Optional<List<Pod>> rivals = countingDown(draft, contested, Times.LAST, inTurn);
            if (rivals.isEmpty()) {
                return Optional.empty();
            }
            comparison.add(rivals.get());
            comparison.weighBudgets(
                    contested.isEmpty()
                            ? rivals.get().stream().map(Pod::namespace).collect(Collectors.toSet())
                            : contested);
        }

        Comparison.Result result = comparison.result();
        if (!relocate || result.victims().isEmpty()) {
            return Optional.of(assemble(footprint, result, Map.of()));
        }
        return relocate(draft, comparison, result.victims(), inTurn)
                .map(landings -> assemble(footprint, result, landings));
    }

    /**
     * The pods that are due by then, and those that the backlog has still to reach.
     *
     * @param namespaces empty for all
     */
    private Optional<List<Pod>> countingDown(Draft draft, Set<String> namespaces, Instant dueBy, boolean inTurn) {
        PodFilter stored =
                PodFilter.visibleTo(Caller.SYSTEM, namespaces).countingDown().due(true, dueBy);
        List<String> behind = podSync.nodesBehind(draft);
        if (inTurn && !(size.fits(draft, behind) && size.fits(draft, stored))) {
            return Optional.empty();
        }
        return Optional.of(Stream.concat(
                        draft.pods().outlines(stored, pod -> pod.status().evictAt() != null).stream(),
                        draft.pods().outlinesOn(behind).stream())
                .filter(pod -> pod.bound() && (namespaces.isEmpty() || namespaces.contains(pod.namespace())))
                .toList());
    }

    /**
     * Pods that were already leaving, and go no later than the last victim, get their room first.
     *
     * @param victims soonest first
     */
    private Optional<Map<String, Relocation.Landing>> relocate(
            Draft draft, Comparison comparison, List<Victim> victims, boolean inTurn) {
        if (victims.size() > MAX_RELOCATED) {
            throw ProblemException.invalid(
                    "",
                    "relocate and maxStranded take at most %d victims, and this change has %d; change fewer nodes at a time"
                            .formatted(MAX_RELOCATED, victims.size()));
        }
        Instant last = Times.later(draft.now(), victims.get(victims.size() - 1).evictAt());
        List<Pod> others = countingDown(draft, Set.of(), last, inTurn).orElse(null);
        if (others == null) {
            return Optional.empty();
        }
        comparison.add(others);
        Map<String, Instant> departures = new HashMap<>();
        victims.forEach(victim -> departures.put(victim.pod().uid(), victim.evictAt()));
        List<Pod> ahead = new ArrayList<>();
        for (Pod pod : others) {
            Instant dueAt = comparison.dueAt(pod);
            if (dueAt != null && !dueAt.isAfter(last) && departures.putIfAbsent(pod.uid(), dueAt) == null) {
                ahead.add(pod);
            }
        }
        if (inTurn
                && !draft.limits()
                        .allowsPlacing(departures.size(), draft.fleet().hosts().size())) {
            return Optional.empty();
        }
        return Optional.of(place(draft, ahead, victims, pod -> Times.later(draft.now(), departures.get(pod.uid()))));
    }

    /** A pod whose room cannot be weighed counts as stranded, so that a guard refuses. */
    private Map<String, Relocation.Landing> place(
            Draft draft, List<Pod> ahead, List<Victim> victims, Function<Pod, Instant> departure) {
        Map<String, Relocation.Landing> landings = new HashMap<>();
        List<Pod> moving = new ArrayList<>();
        for (Victim victim : victims) {
            Pod pod = victim.pod();
            if (PodClass.isUnreadable(pod)) {
                landings.put(pod.uid(), new Relocation.Landing(null, "Not weighed: the stored pod cannot be read."));
            } else if (ahead.size() > MAX_RELOCATED) {
                landings.put(
                        pod.uid(),
                        new Relocation.Landing(
                                null, "Not weighed: " + ahead.size() + " other pods are leaving before it."));
            } else {
                moving.add(pod);
            }
        }
        if (!moving.isEmpty()) {
            Fleet fleet = draft.fleet().fork();
            Instant first = victims.get(0).evictAt();
            fleet.withLapsedHolds(first).forEach(node -> fleet.setNode(node.name(), Holds.lapse(node, first)));
            new Relocation(placement, draft, fleet)
                    .move(
                            ahead.stream()
                                    .filter(pod -> !PodClass.isUnreadable(pod))
                                    .toList(),
                            departure);
            landings.putAll(new Relocation(placement, draft, fleet).move(moving, departure));
        }
        return landings;
    }

    private Forecast assemble(Footprint footprint, Comparison.Result result, Map<String, Relocation.Landing> landings) {
        Draft draft = footprint.draft();
        Function<Victim, Impact.Affected> shown =
                victim -> victim.shown(landings.getOrDefault(victim.pod().uid(), Relocation.Landing.NONE), draft.now());
        String digest = Digests.of(Stream.of(
                        footprint.nodes().stream(),
                        result.victims().stream().map(victim -> victim.fingerprint(draft.fleet(), draft.now())),
                        footprint.replacements().stream().map(HoldEdit::toString))
                .flatMap(Stream::sorted));
        Map<String, String> joined = footprint.joinedDrains();
        long leftToDrains = joined.keySet().stream()
                        .flatMap(node -> draft.fleet().host(node).stream())
                        .mapToLong(host -> host.usage().workload())
                        .sum()
                - result.victims().stream()
                        .map(Victim::pod)
                        .filter(pod -> !pod.spec().daemon() && joined.containsKey(pod.occupiedNode()))
                        .count();
        Impact impact = new Impact(
                footprint.nodes(),
                result.victims().stream().map(shown).toList(),
                result.postponed().stream().map(shown).toList(),
                result.spared().stream().map(Impact.Affected::of).toList(),
                result.staying().stream().map(Impact.Affected::of).toList(),
                0,
                List.of(),
                footprint.replacedHolds(),
                Stream.of(
                                ImpactWarnings.about(result.victims(), !landings.isEmpty(), draft.caller()),
                                ImpactWarnings.aboutBudgets(
                                        result.victims(), () -> !size.fits(draft, footprint.threatenedNodes())),
                                ImpactWarnings.aboutMirrors(footprint, result.victims(), cluster),
                                ImpactWarnings.aboutDrains(joined, leftToDrains))
                        .flatMap(List::stream)
                        .toList(),
                digest);
        return new Forecast(
                impact,
                result.victims(),
                landings.values().stream()
                        .map(Relocation.Landing::replacement)
                        .filter(Objects::nonNull)
                        .toList(),
                leftToDrains);
    }
}
