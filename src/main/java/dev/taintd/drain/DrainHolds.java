package dev.taintd.drain;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.eviction.EvictionPolicy;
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
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
        Node adjusted = node.withDrains(
                node.drains().stream().filter(part -> isCurrent(fleet, part)).toList());
        Set<Wanted> wanted = new HashSet<>();
        for (Drain drain : unfinished) {
            DrainPart part = drain.partOf(node);
            if (part == null) {
                continue;
            }
            // As at registration, the first boot id is no reboot.
            adjusted = adjusted.withPart(
                    part.state() == DrainPart.State.Drained && part.bootId() == null
                            ? part.withBootId(node.bootId())
                            : part);
            String holder = Hold.DRAIN_PREFIX + drain.name();
            for (Effect effect : effects(drain.spec(), part.state(), node, fleet)) {
                HoldRequest request = request(drain.spec(), effect);
                adjusted = adjusted.withTaints(Holds.put(
                        adjusted.taints(),
                        request.taint(),
                        Holds.hold(
                                request,
                                holder,
                                HeldTaint.find(node.taints(), request.taint())
                                        .flatMap(held -> held.holdOf(holder))
                                        .orElse(null),
                                now),
                        now));
                wanted.add(new Wanted(holder, request.taint()));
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

    private static boolean isCurrent(Fleet fleet, DrainPart part) {
        return fleet.find(Drain.KIND, Ref.of(part.drain()))
                .filter(drain -> drain.status().round() == part.round())
                .isPresent();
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

    private static HoldRequest request(DrainSpec spec, Effect effect) {
        Long patience = effect == Effect.NoExecute ? requireNonNullElse(spec.forceAfterSeconds(), FOR_EVER) : null;
        return new HoldRequest(
                Taint.of(spec.key(), effect), null, false, new HoldTerms(spec.reason(), null, null, patience));
    }
}
