package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.budget.BudgetLedger;
import dev.taintd.eviction.Departures;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Exit;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Ref;
import dev.taintd.placement.Placement;
import dev.taintd.placement.Relocation;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/**
 * Plays a whole drain on a draft that is thrown away. {@link NodePicker} and placement decide, as they will for the real
 * one. This class only stands in for the others: it evicts, replaces each pod at once, and brings nodes back in order.
 */
final class DrainPlayback {

    private final Draft draft;
    private final Drain drain;
    private final DrainHolds holds;
    private final Supplier<Rehearsal> rehearsals;
    private final Placement placement;
    private final BudgetLedger ledger;

    /** The wave of each node that has been begun. */
    private final Map<String, Integer> waves = new HashMap<>();

    private final Set<String> draining = new LinkedHashSet<>();
    private final Deque<String> drained = new ArrayDeque<>();
    private final List<Pod> unplaced = new ArrayList<>();
    private final Map<Ref, Integer> restarts = new TreeMap<>();
    private int evictions;

    /** Of the node that came back last. */
    private int wave;

    DrainPlayback(
            Draft draft,
            Drain created,
            DrainHolds holds,
            Rehearsals rehearsals,
            Placement placement,
            BudgetLedger ledger) {
        this.draft = draft;
        this.drain = draft.save(
                Drain.KIND,
                new Drain(created.meta(), created.spec().withoutDelays(), created.status(), created.outlook(), null));
        this.holds = holds;
        this.rehearsals = rehearsals.series(draft, ledger);
        this.placement = placement;
        this.ledger = ledger;
    }

    /** Empty if the time runs out. The draft must have fetched the pods of the drain's nodes. */
    Optional<DrainForecast> play(BooleanSupplier hasTime) {
        List<String> nodes = new Progress(drain, draft.fleet())
                .in(DrainPart.State.Waiting).stream()
                        .map(member -> member.host().name())
                        .toList();

        for (NodeSearch search = NodeSearch.URGENT; hasTime.getAsBoolean(); ) {
            draft.keepAlive();
            NodePicker.Picks picks = new NodePicker(draft, drain, search, SingletonSupplier.of(rehearsals)).pick();
            if (picks.begun().isEmpty() && !picks.finished()) {
                search = search.after(picks);
                continue;
            }
            if (!picks.begun().isEmpty()) {
                picks.begun().forEach(this::begin);
            } else if (!drained.isEmpty()) {
                bringBack(drained.remove());
            } else {
                return Optional.of(forecast(nodes));
            }
            emptyNodes();
            search = NodeSearch.URGENT;
        }
        return Optional.empty();
    }

    private void begin(String node) {
        step(node, part -> DrainSteps.picked(drain, part, draft.now()));
        waves.putIfAbsent(node, wave + 1);
        draining.add(node);
    }

    /** As if a while ago, so that the picker waits for no budget to regain room. */
    private void bringBack(String node) {
        step(node, part -> part.complete(draft.now().minus(NodePicker.BUDGET_PATIENCE), null));
        wave = Math.max(wave, requireNonNull(waves.get(node)));
    }

    private void emptyNodes() {
        do {
            placeReplacements();
        } while (evict(false) || (drain.spec().forceAfterSeconds() != null && evict(true)));
        List<String> emptied = draining.stream()
                .filter(node -> leavers(node).findAny().isEmpty())
                .sorted()
                .toList();
        for (String node : emptied) {
            draft.pods().onNode(node).stream()
                    .filter(pod -> pod.status().stopping())
                    .forEach(pod -> draft.save(
                            pod.withStatus(pod.status().ended(draft.now(), Exit.UNKNOWN)), PodEvent.STOPPED));
            step(node, part -> part.become(DrainPart.State.Drained, draft.now(), null));
            draining.remove(node);
            drained.add(node);
        }
    }

    /** @return whether any pod went */
    private boolean evict(boolean forced) {
        int before = evictions;
        List<Pod> due = draining.stream()
                .filter(node -> requireNonNull(drain.partOf(draft.fleet().requireNode(node)))
                        .evicts())
                .flatMap(this::leavers)
                .toList();
        for (List<Pod> some : Departures.units(due)) {
            List<Pod> unit = Departures.unit(draft, some.get(0));
            if (forced || ledger.objection(unit).isEmpty()) {
                ledger.supposeGone(unit);
                unit.forEach(pod -> unplaced.add(draft.save(pod.withStatus(PodStatus.PENDING), PodEvent.CREATED)));
                evictions += unit.size();
                Optional.ofNullable(some.get(0).group()).ifPresent(group -> restarts.merge(group, 1, Integer::sum));
            }
        }
        return evictions > before;
    }

    /** One that fits nowhere is tried again whenever a node has come back. */
    private void placeReplacements() {
        if (unplaced.isEmpty()) {
            return;
        }
        // Jobs replace the pods that went together in the order of their names.
        unplaced.sort(Comparator.comparing(Pod::ref));
        List<Pod> placed = new Relocation(placement, draft, draft.fleet().fork())
                .move(unplaced, pod -> draft.now()).values().stream()
                        .map(Relocation.Landing::replacement)
                        .filter(Objects::nonNull)
                        .toList();
        ledger.supposeBack(placed);
        placed.forEach(pod -> draft.save(pod, PodEvent.BOUND));
        unplaced.removeIf(pod -> draft.pods().latest(pod).orElseThrow().bound());
    }

    private Stream<Pod> leavers(String node) {
        return Leavers.on(draft, draft.fleet().requireNode(node), drain.spec()).stream()
                .filter(Pod::bound);
    }

    private void step(String name, UnaryOperator<DrainPart> change) {
        Node node = draft.fleet().requireNode(name);
        draft.fleet()
                .setNode(
                        name,
                        holds.adjust(
                                draft.fleet(),
                                node.withPart(change.apply(requireNonNull(drain.partOf(node)))),
                                draft.now()));
    }

    private DrainForecast forecast(List<String> nodes) {
        return new DrainForecast(
                waves.values().stream().mapToInt(one -> one).max().orElse(0),
                evictions,
                restarts.entrySet().stream()
                        .map(group -> new DrainForecast.Restart(
                                requireNonNull(group.getKey().namespace()),
                                group.getKey().name(),
                                group.getValue()))
                        .filter(restart -> draft.caller().readsPodsIn(restart.namespace()))
                        .sorted(Comparator.comparingInt(DrainForecast.Restart::times)
                                .reversed())
                        .toList(),
                nodes.stream()
                        .filter(node -> !waves.containsKey(node) || draining.contains(node))
                        .toList());
    }
}
