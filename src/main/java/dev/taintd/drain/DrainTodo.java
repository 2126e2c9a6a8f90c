package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.DrainPart;
import dev.taintd.model.Times;
import dev.taintd.store.Store;
import java.time.Duration;
import java.time.Instant;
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
 */
record DrainTodo(String version, Set<String> toCheck, NodeSearch search, Instant dueAt) {

    /** A blocked drain is looked at this often although nothing that it waits for has changed. */
    private static final Duration SAFETY_NET = Duration.ofHours(1);

    static String versionOf(Drain drain) {
        return drain.meta().uid() + "/" + drain.meta().version();
    }

    /** For a drain that is new or has been written. */
    static DrainTodo everything(Drain drain, Store.View view) {
        return new DrainTodo(versionOf(drain), inHand(drain, view), NodeSearch.URGENT, view.now());
    }

    boolean isUrgent() {
        return !toCheck.isEmpty() || search.state() == NodeSearch.State.URGENT;
    }

    boolean isDone() {
        return toCheck.isEmpty() && search.state() == NodeSearch.State.FINISHED;
    }

    DrainTodo after(DrainNews news, Drain drain, Store.View view) {
        if (news.isUnknown() || !dueAt.isAfter(view.now())) {
            return new DrainTodo(
                    version,
                    inHand(drain, view),
                    news.hasStepped(drain) ? NodeSearch.URGENT : search.repeated(),
                    view.now().plus(SAFETY_NET));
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
                dueAt);
    }

    /** @param soon an earlier time than the drain's own for the next look; null for none */
    DrainTodo afterLook(Drain drain, Store.View view, Set<String> unchecked, NodeSearch left, @Nullable Instant soon) {
        Stream<@Nullable Instant> times = drain.finished()
                ? Stream.ofNullable(drain.nextRound())
                : Stream.concat(
                        Stream.of(drain.spec().nextOpening(view.now()), soon, dueAt),
                        new Progress(drain, view.fleet())
                                .in(DrainPart.State.Drained).stream()
                                        .map(member -> DrainSteps.timeoutOf(drain, member.part())));
        Instant next = times.filter(time -> time != null && time.isAfter(view.now()))
                .reduce(view.now().plus(SAFETY_NET), Times::earlier);
        return new DrainTodo(version, unchecked, left, requireNonNull(next));
    }

    private static Set<String> inHand(Drain drain, Store.View view) {
        return new Progress(drain, view.fleet())
                .inHand()
                .map(member -> member.host().name())
                .collect(Collectors.toSet());
    }
}
