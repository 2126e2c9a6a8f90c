package dev.taintd.rules;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Node;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Taint;
import dev.taintd.model.Times;
import dev.taintd.problem.ProblemType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How adding, releasing and expiry change a list of taints. Nodes and devices share it. */
public final class Holds {

    private Holds() {}

    /** Adds the holder's hold, or replaces the one it has. */
    public static List<HeldTaint> add(List<HeldTaint> taints, HoldRequest request, String holder, Instant now) {
        Taint taint = request.taint();
        HeldTaint stored = HeldTaint.find(taints, taint).orElse(null);
        Hold own = stored == null ? null : stored.holdOf(holder).orElse(null);
        if (own != null && !own.value().equals(taint.value()) && !request.overwrite()) {
            throw ProblemType.CONFLICT.because("%s already holds %s; send overwrite: true to change its value"
                    .formatted(holder, taint.withValue(own.value())));
        }
        List<HeldTaint> placed = put(taints, taint, hold(request, holder, own, now), now);
        return request.overwrite()
                ? change(
                        placed,
                        taint::hasIdentityOf,
                        now,
                        holds -> holds.stream()
                                .map(hold -> hold.withValue(taint.value()))
                                .toList())
                : placed;
    }

    /** The hold that a request asks for at this time, in place of the holder's previous one. */
    public static Hold hold(HoldRequest request, String holder, @Nullable Hold previous, Instant now) {
        Instant asked = request.terms().startsAt();
        boolean unchanged =
                previous != null && Objects.equals(asked, previous.terms().startsAt());
        Instant startsAt = asked != null && (unchanged || asked.isAfter(now)) ? asked : null;
        Long ttl = request.terms().ttlSeconds();
        return new Hold(
                holder,
                request.taint().value(),
                request.terms().startingAt(startsAt),
                previous == null ? now : previous.since(),
                ttl == null ? null : Times.plusSeconds(Times.later(now, startsAt), ttl));
    }

    /** Puts a ready-made hold on a taint, in place of its holder's previous one. */
    public static List<HeldTaint> put(List<HeldTaint> taints, Taint taint, Hold hold, Instant now) {
        if (HeldTaint.find(taints, taint).isEmpty()) {
            HeldTaint added = new HeldTaint(
                    taint, now, hold.startedBy(now) ? null : hold.terms().startsAt(), List.of(hold));
            return Stream.concat(taints.stream(), Stream.of(added)).toList();
        }
        return change(taints, taint::hasIdentityOf, now, holds -> {
            List<Hold> replaced = new ArrayList<>(holds);
            replaced.replaceAll(old -> old.holder().equals(hold.holder()) ? hold : old);
            if (!replaced.contains(hold)) {
                replaced.add(hold);
            }
            return List.copyOf(replaced);
        });
    }

    /** Releases the chosen holds of the chosen taints. A taint goes with its last hold. */
    public static List<HeldTaint> release(
            List<HeldTaint> taints, Predicate<Taint> which, Predicate<Hold> whose, Instant now) {
        return change(
                taints,
                which,
                now,
                holds -> holds.stream().filter(whose.negate()).toList());
    }

    /** Releases what has expired, in order of expiry, so that the result does not depend on when the sweep runs. */
    public static List<HeldTaint> lapse(List<HeldTaint> taints, Instant now) {
        List<Instant> expiries = taints.stream()
                .flatMap(held -> held.holds().stream())
                .filter(hold -> hold.lapsedBy(now))
                .map(Hold::expiresAt)
                .sorted()
                .toList();
        List<HeldTaint> left = taints;
        for (Instant expiry : expiries) {
            left = release(left, taint -> true, hold -> hold.lapsedBy(expiry), expiry);
        }
        return left;
    }

    public static Node lapse(Node node, Instant now) {
        return node.withTaints(lapse(node.taints(), now))
                .withDevices(device -> device.withTaints(lapse(device.taints(), now)));
    }

    /** The node as this pod meets it. A drain's holds pass daemons by, as {@code kubectl drain} does. */
    public static Node seenBy(PodSpec spec, Node node) {
        return spec.daemon() ? withoutDrains(node) : node;
    }

    public static Node withoutDrains(Node node) {
        if (node.drains().isEmpty()) {
            return node;
        }
        return node.withTaints(node.taints().stream()
                .flatMap(held -> withoutDrains(held).stream())
                .toList());
    }

    static Optional<HeldTaint> withoutDrains(HeldTaint held) {
        if (!held.heldByDrain()) {
            return Optional.of(held);
        }
        List<Hold> others =
                held.holds().stream().filter(hold -> !hold.belongsToDrain()).toList();
        List<Instant> starts = others.stream()
                .map(hold -> hold.terms().startsAt())
                .filter(Objects::nonNull)
                .toList();
        return others.isEmpty()
                ? Optional.empty()
                : Optional.of(new HeldTaint(
                        held.taint(),
                        held.timeAdded(),
                        starts.size() < others.size() ? null : Collections.min(starts),
                        held.failingSince(),
                        others));
    }

    /** How long disruption budgets may delay this taint's evictions: as long as its most urgent started hold allows. */
    public static long budgetPatienceSeconds(HeldTaint held, Instant now) {
        return held.holds().stream()
                .filter(hold -> hold.startedBy(now))
                .mapToLong(hold -> requireNonNullElse(hold.terms().respectBudgetsForSeconds(), 0L))
                .min()
                .orElse(0);
    }

    private static List<HeldTaint> change(
            List<HeldTaint> taints, Predicate<Taint> which, Instant now, UnaryOperator<List<Hold>> edit) {
        List<HeldTaint> changed = new ArrayList<>();
        for (HeldTaint held : taints) {
            List<Hold> holds = which.test(held.taint()) ? edit.apply(held.holds()) : held.holds();
            if (holds.equals(held.holds())) {
                changed.add(held);
            } else if (!holds.isEmpty()) {
                changed.add(new HeldTaint(
                        held.taint().withValue(holds.get(0).value()),
                        held.timeAdded(),
                        start(held, holds, now),
                        holds));
            }
        }
        return List.copyOf(changed);
    }

    private static @Nullable Instant start(HeldTaint before, List<Hold> holds, Instant now) {
        if (holds.stream().anyMatch(hold -> hold.startedBy(now))) {
            return before.inForceAt(now) ? before.startsAt() : now;
        }
        return holds.stream()
                .map(hold -> hold.terms().startsAt())
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }
}
