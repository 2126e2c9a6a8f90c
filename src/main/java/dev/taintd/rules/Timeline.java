package dev.taintd.rules;

import dev.taintd.model.Countdown;
import dev.taintd.model.Effect;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A node's future, as its holds start and lapse. It runs the eviction rule over each stretch of it. */
public final class Timeline {
    /** The last stretch is taken to go on for ever. */
    private static final int MAX_STRETCHES = 64;

    private record Stretch(Instant from, Node node) {}

    private final List<Stretch> stretches = new ArrayList<>();

    public Timeline(Node node, Instant now) {
        // A hold may have expired and not been released yet.
        Instant expiry = node.nextExpiry();
        stretches.add(new Stretch(now, expiry == null || expiry.isAfter(now) ? node : Holds.lapse(node, now)));
        node.allTaints()
                .filter(held -> held.taint().effect() == Effect.NoExecute)
                .flatMap(held -> held.holds().stream())
                .flatMap(hold -> Stream.of(hold.terms().startsAt(), hold.expiresAt()))
                .filter(time -> time != null && time.isAfter(now))
                .distinct()
                .sorted()
                .limit(MAX_STRETCHES)
                .forEachOrdered(time ->
                        stretches.add(new Stretch(time, Holds.lapse(stretches.get(stretches.size() - 1).node, time))));
    }

    public Outlook outlookOf(Pod pod) {
        List<Countdown> countdowns = pod.status().countdowns();
        Outlook outlook = Outlook.STAYS;
        for (int index = 0; index < stretches.size() && outlook.forcedAt() == null; index++) {
            Stretch stretch = stretches.get(index);
            Instant end = index + 1 < stretches.size() ? stretches.get(index + 1).from : Instant.MAX;
            countdowns = Countdowns.of(pod.spec(), stretch.node, pod.status().devices(), countdowns, stretch.from);
            for (Countdown countdown : countdowns) {
                outlook = outlook.sooner(
                        within(new Stretch(stretch.from, Holds.seenBy(pod.spec(), stretch.node)), end, countdown));
            }
        }
        return outlook;
    }

    /** A hold that lapses at the very deadline evicts nobody. */
    private static Outlook within(Stretch stretch, Instant end, Countdown countdown) {
        Instant deadline = countdown.evictAt();
        if (deadline == null || !deadline.isBefore(end)) {
            return Outlook.STAYS;
        }
        long patience =
                Holds.budgetPatienceSeconds(stretch.node.taintBehind(countdown).orElseThrow(), stretch.from);
        Instant limit = Times.plusSeconds(deadline, patience);
        return new Outlook(
                countdown,
                limit == null || !limit.isBefore(end) ? null : Times.later(limit, stretch.from),
                patience == 0);
    }
}
