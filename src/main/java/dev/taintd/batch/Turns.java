package dev.taintd.batch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Call;
import dev.taintd.batch.BatchResult.Entry;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.draft.TurnLimits;
import dev.taintd.web.Problem;
import dev.taintd.web.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/** Carries a batch's items out in short turns of the write lane, so that other callers get theirs in between. */
final class Turns {

    /** Runs a command in one turn. */
    private interface Lane {
        List<Entry> take(Function<Draft, List<Entry>> command);
    }

    private final Lane lane;
    private final int itemsPerTurn;
    private final Predicate<Draft> isFull;
    private final Function<ProblemException, Problem> problems;

    /** Set once the lane is busy or the database away. No later item is tried then, as it might overtake an earlier one. */
    private boolean stopped;

    private Turns(Lane lane, int itemsPerTurn, Predicate<Draft> isFull, Function<ProblemException, Problem> problems) {
        this.lane = lane;
        this.itemsPerTurn = itemsPerTurn;
        this.isFull = isFull;
        this.problems = problems;
    }

    static Turns inLane(Store store, Call call, TurnLimits limits, Function<ProblemException, Problem> problems) {
        return new Turns(command -> store.write(call, command), limits.pods() / 2, Draft::isFull, problems);
    }

    /** For a dry run, which holds nobody up. */
    static Turns on(Draft preview, Function<ProblemException, Problem> problems) {
        return new Turns(
                command -> preview.attempt(preview.caller(), command), Batch.MAX_ITEMS, draft -> false, problems);
    }

    static <T> List<T> requestsOf(List<Batch.Item<T>> items) {
        return items.stream().map(Batch.Item::request).filter(Objects::nonNull).toList();
    }

    /** @param fetch reads with one query what a turn's items will look up */
    <T> List<Entry> run(
            List<Batch.Item<T>> items, BiConsumer<Draft, List<T>> fetch, BiFunction<Draft, T, Entry> command) {
        List<Entry> entries = new ArrayList<>(items.size());
        // The items of a turn that has failed are tried singly, to find the one that is to blame.
        int singlyUntil = 0;
        while (entries.size() < items.size() && !stopped) {
            int next = entries.size();
            List<Batch.Item<T>> some =
                    items.subList(next, Math.min(items.size(), next + (next < singlyUntil ? 1 : itemsPerTurn)));
            try {
                entries.addAll(lane.take(draft -> {
                    fetch.accept(draft, requestsOf(some));
                    return untilFull(draft, some, command);
                }));
            } catch (RuntimeException failure) {
                ProblemException refusal = Problems.from(failure);
                stopped = refusal.type().worthRetrying();
                if (stopped || some.size() == 1) {
                    entries.addAll(refuse(some, refusal));
                } else {
                    singlyUntil = next + some.size();
                }
            }
        }
        entries.addAll(refuse(
                items.subList(entries.size(), items.size()),
                ProblemType.OVERLOADED.because(
                        "it was not tried, because an earlier item could not be; nothing was stored")));
        return entries;
    }

    /** Without the lane. */
    <T> List<Entry> answer(List<Batch.Item<T>> items, Function<T, Entry> entry) {
        return items.stream().map(item -> entryOf(item, entry)).toList();
    }

    /** An item that could not be read keeps its own problem. */
    <T> List<Entry> refuse(List<Batch.Item<T>> items, ProblemException refusal) {
        return items.stream()
                .map(item -> Entry.refused(item.name(), problems.apply(requireNonNullElse(item.refusal(), refusal))))
                .toList();
    }

    /** Always at least one. */
    private <T> List<Entry> untilFull(Draft draft, List<Batch.Item<T>> items, BiFunction<Draft, T, Entry> command) {
        List<Entry> entries = new ArrayList<>(items.size());
        do {
            entries.add(entryOf(
                    items.get(entries.size()),
                    request -> draft.attempt(draft.caller(), same -> command.apply(draft, request))));
        } while (entries.size() < items.size() && !isFull.test(draft));
        return entries;
    }

    private <T> Entry entryOf(Batch.Item<T> item, Function<T, Entry> entry) {
        try {
            T request = item.request();
            if (request == null) {
                throw requireNonNull(item.refusal());
            }
            return entry.apply(request);
        } catch (ProblemException refused) {
            return Entry.refused(item.name(), problems.apply(refused));
        }
    }
}
