package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Times;
import dev.taintd.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the runner has still to do for one drain. A crash loses it, which only costs one more look.
 *
 * @param version of the drain, with its uid
 * @param toCheck nodes in hand that may be able to take their next step
 * @param dueAt when time alone calls for another look
 * @param idle no node has a step to take, so only one that joins or is completed matters
 */
record DrainTodo(String version, Set<String> toCheck, NodeSearch search, Instant dueAt, boolean idle) {

    /** A blocked drain is looked at this often although nothing that it waits for has changed. */
    private static final Duration SAFETY_NET = Duration.ofHours(1);

    static String versionOf(Drain drain) {
        return drain.meta().uid() + "/" + drain.meta().version();
    }

    /** For a drain that is new or has been written. */
    static DrainTodo everything(Drain drain, Store.View view) {
        return new DrainTodo(versionOf(drain), inHand(drain, view), NodeSearch.URGENT, view.now(), false);
    }

    boolean isUrgent() {
        return !toCheck.isEmpty() || search.state() == NodeSearch.State.URGENT;
    }

    boolean isDone() {
        return toCheck.isEmpty() && search.state() == NodeSearch.State.FINISHED;
    }

    DrainTodo after(DrainNews news, Drain drain, Store.View view) {
        if (news.isUnknown() || !dueAt.isAfter(view.now()) || news.hasPlanned(drain)) {
            return new DrainTodo(
                    version,
                    inHand(drain, view),
                    news.hasStepped(drain) ? NodeSearch.URGENT : search.repeated(),
                    view.now().plus(SAFETY_NET),
                    false);
        }
        if (idle && !news.hasStepped(drain)) {
            return this;
        }
        Set<String> changed = news.changedInHand(drain);
        return new DrainTodo(
                version,
                changed.isEmpty()
                        ? toCheck
                        : Stream.concat(toCheck.stream(), changed.stream()).collect(Collectors.toSet()),
                news.hasStepped(drain)
                        ? NodeSearch.URGENT
                        : news.mayUnblock(drain, search) ? search.repeated() : search,
                dueAt,
                false);
    }

    /** @param soon an earlier time than the drain's own for the next look; null for none */
    DrainTodo afterLook(
            Progress progress, Instant now, Set<String> unchecked, NodeSearch left, @Nullable Instant soon) {
        Drain drain = progress.drain();
        Stream<@Nullable Instant> times = drain.finished()
                ? Stream.ofNullable(drain.nextRound())
                : Stream.concat(Stream.of(soon, dueAt), turningPoints(progress, now));
        Instant next =
                times.filter(time -> time != null && time.isAfter(now)).reduce(now.plus(SAFETY_NET), Times::earlier);
        return new DrainTodo(version, unchecked, left, requireNonNull(next), progress.isIdle());
    }

    /** The times at which a drain may go on although nothing is written. */
    private static Stream<@Nullable Instant> turningPoints(Progress progress, Instant now) {
        Drain drain = progress.drain();
        Trigger trigger = drain.spec().trigger();
        List<@Nullable Instant> times = new ArrayList<>();
        times.add(drain.spec().nextOpening(now));
        drain.status().pausedBy().forEach(alert -> times.add(alert.expiresAt()));
        progress.members()
                .map(Progress.Member::part)
                .forEach(part -> times.add(
                        switch (part.state()) {
                            case Draining -> part.lettingFinish() ? drain.spec().weighAt(part) : null;
                            case Drained -> DrainSteps.timeoutOf(drain, part);
                            case Verifying -> Verifier.timeoutOf(drain, part);
                            case Done -> drain.spec().soakedAt(part);
                            case Waiting, Failed -> null;
                        }));
        if (trigger != null) {
            progress.hosts().flatMap(host -> trigger.startsOn(host.node(), now)).forEach(times::add);
        }
        return times.stream();
    }

    private static Set<String> inHand(Drain drain, Store.View view) {
        return new Progress(drain, view.fleet())
                .inHand()
                .map(member -> member.host().name())
                .collect(Collectors.toSet());
    }
}
