package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.DrainPart;
import dev.taintd.model.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** When a drain will be Done, if the nodes that are left take as long as the finished ones did. */
final class FinishEstimate {

    private static final int MAX_OPENINGS = 500;

    private FinishEstimate() {}

    /** Null if there is nothing to go by, or nothing left to do. */
    static @Nullable Instant of(Progress progress, Instant now) {
        DrainSpec spec = progress.drain().spec();
        List<DrainPart> finished = progress.in(DrainPart.State.Done).stream()
                .map(Progress.Member::part)
                .filter(DrainPart::wasWorkedOn)
                .toList();
        if (finished.isEmpty() || progress.phase() != DrainStatus.Phase.Running || progress.isIdle()) {
            return null;
        }
        Duration work = finished.stream()
                .map(part -> Duration.between(requireNonNull(part.begunAt()), part.since()))
                .reduce(Duration.ZERO, Duration::plus)
                .dividedBy(finished.size());
        Instant emptyHanded = progress.inHand()
                .map(member -> requireNonNull(member.part().begunAt()).plus(work))
                .reduce(now, Times::later);
        long waves = waves(progress);
        if (waves == 0) {
            return emptyHanded;
        }
        Instant lastReturn = progress.inHand().findAny().isPresent() ? emptyHanded : progress.lastCompletion();
        Duration soak = Duration.ofSeconds(spec.soakSeconds());
        Instant lastBegin = lastBegin(
                spec,
                Times.later(now, lastReturn.plus(soak)),
                waves,
                Math.max(1, work.plus(soak).toMillis()));
        return lastBegin == null ? null : lastBegin.plus(work);
    }

    private static long waves(Progress progress) {
        long atOnce = progress.maxUnavailable();
        return progress.in(DrainPart.State.Waiting).stream()
                .collect(Collectors.groupingBy(
                        member -> Pace.domainOf(
                                progress.drain().spec(), member.host().node()),
                        Collectors.counting()))
                .values()
                .stream()
                .mapToLong(nodes -> (nodes + atOnce - 1) / atOnce)
                .sum();
    }

    /** Fills one window after another with waves. Null if that takes too many. */
    private static @Nullable Instant lastBegin(DrainSpec spec, Instant first, long waves, long millisPerWave) {
        Instant time = first;
        long left = waves;
        for (int openings = 0; openings < MAX_OPENINGS && time.isBefore(Times.LAST); openings++) {
            Instant closes = spec.openUntil(time);
            if (closes == null) {
                time = requireNonNull(spec.nextOpening(time));
                continue;
            }
            long fitting = (Duration.between(time, closes).toMillis() + millisPerWave - 1) / millisPerWave;
            if (left <= fitting) {
                return time.plusMillis((left - 1) * millisPerWave);
            }
            left -= fitting;
            time = time.plusMillis(fitting * millisPerWave);
        }
        return null;
    }
}
