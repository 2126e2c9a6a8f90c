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
            DrainPart stored = drain.partOf(node);
            if (stored == null) {
                continue;
            }
            DrainPart part = current(drain, stored, node, now);
            adjusted = adjusted.withPart(part);
            for (Effect effect : effects(drain.spec(), part.state(), node, fleet)) {
                HoldRequest request = request(drain.spec(), part, effect);
                Hold previous = HeldTaint.find(node.taints(), request.taint())
                        .flatMap(held -> held.holdOf(part.holder()))
                        .orElse(null);
                adjusted = adjusted.withTaints(Holds.put(
                        adjusted.taints(), request.taint(), Holds.hold(request, part.holder(), previous, now), now));
                wanted.add(new Wanted(part.holder(), request.taint()));
            }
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

    private static DrainPart current(Drain drain, DrainPart part, Node node, Instant now) {
        // Somebody may be at work on a node that has been Drained, so that one stays closed.
        if (!drain.mayChange(node) && (part.state() == DrainPart.State.Waiting || part.drainsForTheFirstTime())) {
            return part.become(
                    DrainPart.State.Done,
                    now,
                    "it was left alone: its labels put it outside the nodes that the drain's author may change");
        }
        // As at registration, the first boot id is no reboot.
        return part.state() == DrainPart.State.Drained ? part.withFirstBoot(node.bootId()) : part;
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
    private static List<Effect> effects(DrainSpec spec, DrainPart.State state, Node node, Fleet fleet) {
        return switch (state) {
            case Waiting ->
                limitsOf(spec, fleet).stream().anyMatch(limit -> limit.covers(node))
                        ? List.of()
                        : List.of(Effect.PreferNoSchedule);
            case Draining, Drained, Failed -> List.of(Effect.NoSchedule, Effect.NoExecute);
            case Done -> List.of();
        };
    }

    private static HoldRequest request(DrainSpec spec, DrainPart part, Effect effect) {
        Long patience = effect == Effect.NoExecute ? requireNonNullElse(spec.forceAfterSeconds(), FOR_EVER) : null;
        return new HoldRequest(
                Taint.of(spec.key(), effect), null, false, new HoldTerms(reason(spec, part), null, null, patience));
    }
}
