package dev.taintd.rules;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Allocation;
import dev.taintd.model.Countdown;
import dev.taintd.model.Device;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Effect;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Node;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Taint;
import dev.taintd.model.Times;
import dev.taintd.model.Toleration;
import dev.taintd.model.WellKnown;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The eviction rule. Evaluation, previews and the evictor all get their deadlines here. */
public final class Countdowns {

    private static final Set<String> SHARING_A_CLOCK = Set.of(WellKnown.NOT_READY, WellKnown.UNREACHABLE);

    private Countdowns() {}

    /** @param running the pod's countdowns so far, whose starts are kept */
    public static List<Countdown> of(
            PodSpec spec, Node node, List<Allocation> devices, List<Countdown> running, Instant now) {
        List<Countdown> countdowns = new ArrayList<>();
        for (HeldTaint held : Holds.seenBy(spec, node).taints()) {
            if (held.taint().effect() == Effect.NoExecute) {
                count(held, null, Matching.first(spec.tolerations(), held.taint()), running, now)
                        .ifPresent(countdowns::add);
            }
        }
        for (Allocation allocation : devices) {
            List<Toleration> tolerations = spec.deviceClaims().stream()
                    .filter(claim -> claim.name().equals(allocation.claim()))
                    .flatMap(claim -> claim.tolerations().stream())
                    .toList();
            node.device(allocation.device())
                    .ifPresent(device -> countdowns.addAll(onDevice(tolerations, device, running, now)));
        }
        return List.copyOf(countdowns);
    }

    /** Whether the pod would have to leave a node with this NoExecute taint of a drain's, sooner or later. */
    public static boolean mustLeaveDrain(PodSpec spec, Taint taint) {
        Toleration toleration = Matching.first(spec.tolerations(), taint);
        return !spec.daemon() && (toleration == null || toleration.tolerationSeconds() != null);
    }

    /** The changed node, with {@link HeldTaint#failingSince} carried over from the stored one or begun now. */
    public static Node withSharedClock(Node stored, Node changed, Instant now) {
        if (changed.taints().stream().noneMatch(Countdowns::sharesAClock)) {
            return changed;
        }
        HeldTaint earlier = stored.taints().stream()
                .filter(Countdowns::sharesAClock)
                .findFirst()
                .orElse(null);
        Instant since = earlier == null ? now : earlier.failingSince();
        return changed.withTaints(changed.taints().stream()
                .map(held -> sharesAClock(held)
                        ? new HeldTaint(held.taint(), held.timeAdded(), held.startsAt(), since, held.holds())
                        : held)
                .toList());
    }

    /** The countdown that ends first; null if none ever does. */
    public static @Nullable Countdown soonest(List<Countdown> countdowns) {
        Countdown soonest = null;
        for (Countdown countdown : countdowns) {
            soonest = sooner(soonest, countdown);
        }
        return soonest;
    }

    /** The second only if it ends first. */
    public static @Nullable Countdown sooner(@Nullable Countdown first, @Nullable Countdown second) {
        Instant end = second == null ? null : second.evictAt();
        return end != null && (first == null || end.isBefore(requireNonNull(first.evictAt()))) ? second : first;
    }

    public static @Nullable Instant deadline(List<Countdown> countdowns) {
        Countdown soonest = soonest(countdowns);
        return soonest == null ? null : soonest.evictAt();
    }

    static List<Countdown> onDevice(List<Toleration> tolerations, Device device, List<Countdown> running, Instant now) {
        return device.taints().stream()
                .filter(held -> held.taint().effect() == Effect.NoExecute)
                .flatMap(held ->
                        count(held, device.id(), Matching.forDevice(tolerations, held.taint()), running, now).stream())
                .toList();
    }

    private static Optional<Countdown> count(
            HeldTaint held,
            @Nullable DeviceId device,
            @Nullable Toleration toleration,
            List<Countdown> running,
            Instant now) {
        Long seconds = toleration == null ? Long.valueOf(0) : toleration.tolerationSeconds();
        if (seconds == null) {
            return Optional.empty();
        }
        // A large change reaches its pods a moment late, so a countdown may date from a taint that was lifted since.
        Instant unbrokenSince = device == null && sharesAClock(held) ? held.failingSince() : held.timeAdded();
        Instant met = now;
        for (Countdown earlier : running) {
            if (Objects.equals(earlier.device(), device)
                    && shareAClock(earlier.taint(), held.taint())
                    && earlier.since().isBefore(met)
                    && (unbrokenSince == null || !earlier.since().isBefore(unbrokenSince))) {
                met = earlier.since();
            }
        }
        Instant since = Times.later(met, held.startsAt());
        return Optional.of(new Countdown(held.taint(), device, toleration, since, Times.plusSeconds(since, seconds)));
    }

    private static boolean sharesAClock(HeldTaint held) {
        return held.taint().effect() == Effect.NoExecute
                && SHARING_A_CLOCK.contains(held.taint().key());
    }

    private static boolean shareAClock(Taint one, Taint other) {
        return one.key().equals(other.key())
                || (SHARING_A_CLOCK.contains(one.key()) && SHARING_A_CLOCK.contains(other.key()));
    }
}
