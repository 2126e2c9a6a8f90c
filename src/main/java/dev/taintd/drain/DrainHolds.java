package dev.taintd.drain;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.json.Json;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Effect;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.HoldTerms;
import dev.taintd.model.Node;
import dev.taintd.model.Ref;
import dev.taintd.model.Taint;
import dev.taintd.model.Times;
import dev.taintd.node.NodeAdjuster;
import dev.taintd.rules.Holds;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.Waiting;
import dev.taintd.web.input.TaintInput;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Gives a node its part in each drain that picked it, and exactly the holds that those parts call for. */
@Component
class DrainHolds implements NodeAdjuster {

    /** Ends after the year 9999, which is never. */
    private static final long FOR_EVER = Times.LAST.getEpochSecond();

    private record Wanted(String holder, Taint taint) {}

    @Override
    public Node adjust(Fleet fleet, Node node, Instant now) {
        List<Drain> unfinished = Drain.unfinished(fleet);
        if (node.drains().isEmpty() && unfinished.isEmpty()) {
            return node;
        }
        Node adjusted = node.withDrains(List.of());
        Set<Wanted> wanted = new HashSet<>();
        // A drain that is Done still keeps its Failed nodes closed.
        Stream<Drain> finished = node.drains().stream()
                .flatMap(part -> fleet.find(Drain.KIND, Ref.of(part.drain())).stream())
                .filter(Drain::finished);
        for (Drain drain : Stream.concat(unfinished.stream(), finished).toList()) {
            DrainPart part = current(drain, node, fleet, now);
            if (part == null) {
                continue;
            }
            adjusted = adjusted.withPart(part);
            for (Effect effect : effects(drain.spec(), part, node, fleet, now)) {
                Taint taint = Taint.of(drain.spec().key(), effect);
                adjusted = adjusted.withTaints(
                        Holds.put(adjusted.taints(), taint, hold(drain.spec(), part, taint, node, now), now));
                wanted.add(new Wanted(part.holder(), taint));
            }
        }
        if (node.drains().isEmpty() && adjusted.drains().isEmpty()) {
            return node;
        }
        for (HeldTaint held : node.taints()) {
            Taint taint = held.taint().withValue("");
            adjusted = adjusted.withTaints(Holds.release(
                    adjusted.taints(),
                    taint::hasIdentityOf,
                    hold -> hold.belongsToDrain() && !wanted.contains(new Wanted(hold.holder(), taint)),
                    now));
        }
        return adjusted;
    }

    static List<EvictionPolicy.TaintLimit> limitsOf(DrainSpec spec, Fleet fleet) {
        return EvictionPolicy.of(fleet).taintLimits().stream()
                .filter(limit -> limit.key().equals(spec.key()))
                .toList();
    }

    private static @Nullable DrainPart current(Drain drain, Node node, Fleet fleet, Instant now) {
        DrainPart part = drain.stands()
                ? Repairs.follow(
                        drain, drain.partOf(node), node, fleet.node(node.name()).orElse(node), now)
                : drain.partOf(node);
        if (part == null) {
            return null;
        }
        // Somebody may be at work on a node that has been Drained, so that one stays closed.
        if (!drain.mayChange(node) && (part.state() == DrainPart.State.Waiting || part.drainsForTheFirstTime())) {
            return part.skip(now, "it was left alone: its labels put it outside the nodes that the drain may change");
        }
        // As at registration, the first boot id is no reboot.
        return part.state() == DrainPart.State.Drained
                ? part.withFirstBoot(node.bootId())
                : part.withKeptForGroups(
                        part.state() == DrainPart.State.Done && drain.status().movesGroups());
    }

    /** What a node's holds say: the drain's reason, and why the node failed if it did. */
    static @Nullable String reason(DrainSpec spec, DrainPart part) {
        if (part.state() != DrainPart.State.Failed) {
            return spec.reason();
        }
        return Json.storable(
                "failed" + (part.reason() == null ? "" : ": " + part.reason())
                        + (spec.reason() == null ? "" : " (" + spec.reason() + ")"),
                TaintInput.MAX_REASON_LENGTH);
    }

    /** Under a taint limit a Waiting node gets nothing, or the waiting would use the limit up. */
    private static List<Effect> effects(DrainSpec spec, DrainPart part, Node node, Fleet fleet, Instant now) {
        return switch (part.state()) {
            case Waiting ->
                limitsOf(spec, fleet).stream().anyMatch(limit -> limit.covers(node))
                        ? List.of()
                        : List.of(Effect.PreferNoSchedule);
            case Draining, Drained, Verifying, Failed ->
                part.lettingFinish() && !spec.finishBy(part).isAfter(now)
                        ? List.of(Effect.NoSchedule)
                        : List.of(Effect.NoSchedule, Effect.NoExecute);
            case Done -> List.of();
        };
    }

    private static Hold hold(DrainSpec spec, DrainPart part, Taint taint, Node node, Instant now) {
        Hold previous = HeldTaint.find(node.taints(), taint)
                .flatMap(held -> held.holdOf(part.holder()))
                .orElse(null);
        Function<HoldTerms, Hold> on =
                terms -> Holds.hold(new HoldRequest(taint, null, false, terms), part.holder(), previous, now);
        if (taint.effect() != Effect.NoExecute) {
            return on.apply(HoldTerms.because(reason(spec, part)));
        }
        HoldTerms terms =
                new HoldTerms(reason(spec, part), null, null, requireNonNullElse(spec.forceAfterSeconds(), FOR_EVER));
        if (part.lettingFinish()) {
            // It lapses at its own start unless room is found first, so not even an outage lets it evict unweighed.
            return on.apply(terms.startingAt(spec.finishBy(part))).lapsingAt(spec.finishBy(part));
        }
        return on.apply(
                previous != null && part.state() == DrainPart.State.Draining
                        ? terms.startingAt(previous.terms().startsAt())
                        : terms);
    }
}
