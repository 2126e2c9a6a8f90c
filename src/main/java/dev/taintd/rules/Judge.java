package dev.taintd.rules;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Allocation;
import dev.taintd.model.Countdown;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Node;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Quantity;
import dev.taintd.model.Taint;
import dev.taintd.model.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Judges one pod against nodes at one moment. Evaluation, placement, binding and preemption all ask here, so they
 * cannot disagree. It remembers each set of taints that it has seen, and belongs to one thread.
 */
public final class Judge {

    /**
     * @param reluctance how many PreferNoSchedule taints the pod does not tolerate
     * @param evictAt when the node's own taints would evict it
     */
    record TaintVerdict(
            List<Blocker> blockers,
            int reluctance,
            @Nullable Instant evictAt) {}

    private record Need(String resource, long amount, Blocker shortage) {}

    private final PodSpec spec;
    private final Instant now;
    private final TolerationIndex tolerations;
    private final Map<String, Long> amounts;
    private final List<Need> needs = new ArrayList<>();
    private final IdentityHashMap<Object, TaintVerdict> byTaintSet = new IdentityHashMap<>();

    /** Neighbouring nodes mostly have the same taints. */
    private @Nullable Object lastTaintSet;

    private @Nullable TaintVerdict lastVerdict;

    public Judge(PodSpec spec, Instant now) {
        this.spec = spec;
        this.now = now;
        this.tolerations = new TolerationIndex(spec.tolerations());
        this.amounts = spec.amounts();
        amounts.forEach((resource, amount) -> {
            if (amount > 0 && !resource.equals(Quantity.PODS)) {
                needs.add(new Need(resource.intern(), amount, Blocker.shortOf(resource)));
            }
        });
    }

    public PodSpec spec() {
        return spec;
    }

    public Instant now() {
        return now;
    }

    /** Everything that keeps the pod off this node; empty when it may run there. */
    public List<Blocker> blockers(Host host) {
        List<Blocker> blockers = taints(host).blockers();
        if (!matchesSelector(host)) {
            blockers = and(blockers, Blocker.SELECTOR);
        }
        if (!matchesAffinity(host)) {
            blockers = and(blockers, Blocker.AFFINITY);
        }
        if (host.full()) {
            blockers = and(blockers, Blocker.TOO_MANY_PODS);
        }
        for (Need need : needs) {
            if (host.limited() && need.amount() > host.room(need.resource()).free()) {
                blockers = and(blockers, need.shortage());
            }
        }
        return devices(host) == null ? and(blockers, Blocker.DEVICES) : blockers;
    }

    public boolean fits(Host host) {
        return toleratesTaints(host) && blockers(host).isEmpty();
    }

    /** Whether only other pods could stand in its way. */
    public boolean wouldFitGivenRoom(Host host) {
        return toleratesTaints(host) && selects(host);
    }

    /** Whether the node matches the pod's selector and required affinity. */
    public boolean selects(Host host) {
        return matchesSelector(host) && matchesAffinity(host);
    }

    /** The devices that it would get here; null when there are too few. */
    public @Nullable List<Allocation> devices(Host host) {
        return spec.deviceClaims().isEmpty() ? List.of() : DeviceAllocator.allocate(spec, host.freeDevices(), now);
    }

    /** When it would be evicted if it ran there from now; null for never. */
    public @Nullable Instant evictAt(Host host) {
        if (spec.deviceClaims().isEmpty()
                || host.freeDevices().stream()
                        .allMatch(device -> device.taints().isEmpty())) {
            return taints(host).evictAt();
        }
        List<Allocation> devices = requireNonNullElse(DeviceAllocator.assume(spec, host.freeDevices(), now), List.of());
        return Countdowns.deadline(Countdowns.of(spec, host.node(), devices, List.of(), now));
    }

    /** A taint that waits for its window counts only for a pod that expects to run into it. */
    static boolean faces(PodSpec spec, HeldTaint held, Instant now) {
        if (held.inForceAt(now)) {
            return true;
        }
        Instant end = Times.plusSeconds(now, requireNonNullElse(spec.expectedRunSeconds(), 0L));
        return end == null || held.inForceAt(end);
    }

    /** Whether a taint that the pod tolerates for a while would evict it before its expected run has ended. */
    static boolean cutsShort(PodSpec spec, Countdown countdown, Instant now) {
        if (spec.expectedRunSeconds() == null || countdown.toleration() == null || countdown.evictAt() == null) {
            return false;
        }
        Instant end = Times.plusSeconds(now, spec.expectedRunSeconds());
        return end == null || countdown.evictAt().isBefore(end);
    }

    Map<String, Long> amounts() {
        return amounts;
    }

    @Nullable
    Integer toleratedBy(Taint taint) {
        return tolerations.firstMatch(taint);
    }

    @SuppressWarnings("ReferenceEquality") // Equal sets of taints are one object.
    TaintVerdict taints(Host host) {
        if (lastVerdict == null || host.taintSet() != lastTaintSet) {
            lastTaintSet = host.taintSet();
            lastVerdict = byTaintSet.get(lastTaintSet);
            if (lastVerdict == null) {
                lastVerdict = judgeTaints(Holds.seenBy(spec, host.node()));
                byTaintSet.put(lastTaintSet, lastVerdict);
            }
        }
        return lastVerdict;
    }

    private TaintVerdict judgeTaints(Node node) {
        List<Blocker> blockers = List.of();
        int reluctance = 0;
        for (HeldTaint held : node.taints()) {
            if (toleratedBy(held.taint()) == null && faces(spec, held, now)) {
                if (held.taint().effect().blocksPlacement()) {
                    blockers = and(blockers, Blocker.untolerated(held.taint()));
                } else {
                    reluctance++;
                }
            }
        }
        List<Countdown> countdowns = Countdowns.of(spec, node, List.of(), List.of(), now);
        for (Countdown countdown : countdowns) {
            if (cutsShort(spec, countdown, now)) {
                blockers = and(blockers, Blocker.evictedTooSoon(countdown.taint()));
            } else if (countdown.toleration() != null
                    && node.taintBehind(countdown).orElseThrow().heldByDrain()) {
                blockers = and(blockers, Blocker.drainedOf(countdown.taint()));
            }
        }
        return new TaintVerdict(blockers, reluctance, Countdowns.deadline(countdowns));
    }

    private boolean toleratesTaints(Host host) {
        return taints(host).blockers().isEmpty();
    }

    private boolean matchesSelector(Host host) {
        return spec.nodeSelector().isEmpty()
                || host.node()
                        .meta()
                        .labels()
                        .entrySet()
                        .containsAll(spec.nodeSelector().entrySet());
    }

    private boolean matchesAffinity(Host host) {
        return spec.nodeAffinity() == null
                || spec.nodeAffinity().allows(host.node().meta());
    }

    /** Copies, because most nodes share their list of taint blockers and add nothing to it. */
    private static List<Blocker> and(List<Blocker> blockers, Blocker another) {
        List<Blocker> longer = new ArrayList<>(blockers.size() + 1);
        longer.addAll(blockers);
        longer.add(another);
        return longer;
    }
}
