package dev.taintd.impact;

import dev.taintd.access.Call;
import dev.taintd.access.Guards;
import dev.taintd.model.Pod;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Feed;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.EventSearch;
import dev.taintd.store.pod.PodEvent;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Runs a write that can evict, forecasts its impact, and refuses it if a guard fails. A small write does all that in
 * its turn. A large one is forecast outside the lane first, and its turn only checks that the forecast still holds.
 */
@Service
public class GuardedWrites {
    /** @param impact as the caller may see it */
    public record Outcome<T>(T result, Impact impact) {
        public @Nullable Impact impactIfAny() {
            return impact.touchesPods() ? impact : null;
        }
    }

    private record Forecast(Impact impact, List<String> threatenedNodes, long position) {}

    private static final int MAX_FORECASTS = 3;
    private static final EventFilter ARRIVALS =
            EventFilter.ofTypes(Set.of(PodEvent.BOUND.type(), PodEvent.UPDATED.type()));

    private final Store store;
    private final Feed feed;
    private final Forecasts forecasts;

    GuardedWrites(Store store, Feed feed, Forecasts forecasts) {
        this.store = store;
        this.feed = feed;
        this.forecasts = forecasts;
    }

    /** @param command may run several times, so it must touch nothing but its draft */
    public <T> Outcome<T> run(Call call, Function<Draft, T> command) {
        Function<Draft, Outcome<T>> guarded = draft -> {
            long start = draft.position();
            T result = command.apply(draft);
            return new Outcome<>(result, judge(draft, start, call).visibleTo(call.caller()));
        };
        if (call.dryRun()) {
            return store.preview(call.caller(), guarded);
        }
        return store.write(call, draft -> draft.attemptWhole(guarded)).orElseGet(() -> runLarge(call, command, 1));
    }

    private <T> Outcome<T> runLarge(Call call, Function<Draft, T> command, int attempt) {
        Forecast forecast = store.preview(call.caller(), draft -> {
            long start = draft.position();
            var unused = command.apply(draft);
            return new Forecast(
                    judge(draft, start, call),
                    new Footprint(draft, start).threatenedNodes(),
                    draft.base().number());
        });
        Impact seen = forecast.impact().visibleTo(call.caller());
        try {
            return new Outcome<>(
                    store.write(call, draft -> {
                        long start = draft.position();
                        T result = command.apply(draft);
                        if (call.guards().limitAnything() && !stillHolds(forecast, draft, start, call.guards())) {
                            throw ProblemType.IMPACT_CHANGED
                                    .because(
                                            "the nodes or their pods keep changing while the guards are checked; close the nodes with NoSchedule first")
                                    .with("impact", seen);
                        }
                        return result;
                    }),
                    seen);
        } catch (ProblemException refused) {
            if (refused.type() != ProblemType.IMPACT_CHANGED || attempt == MAX_FORECASTS) {
                throw refused;
            }
            return runLarge(call, command, attempt + 1);
        }
    }

    private Impact judge(Draft draft, long start, Call call) {
        Guards guards = call.guards();
        Impact impact = forecasts.of(draft, start, guards.needsRelocation());
        ProblemException refusal = refusal(guards, impact, 0);
        if (refusal != null) {
            throw refusal.with("impact", impact.visibleTo(call.caller()));
        }
        return impact;
    }

    /** Each pod that has arrived or changed since the forecast is taken for one more victim that fits nowhere. */
    private boolean stillHolds(Forecast forecast, Draft draft, long start, Guards guards) {
        Footprint footprint = new Footprint(draft, start);
        Impact impact = forecast.impact();
        if (!footprint.threatenedNodes().equals(forecast.threatenedNodes())
                || (guards.expect() != null && !footprint.nodes().equals(impact.nodes()))) {
            return false;
        }
        // A group's new member is a victim on any node.
        boolean anywhere = impact.evictions().stream().anyMatch(victim -> victim.group() != null);
        Set<String> nodes = anywhere ? Set.of() : Set.copyOf(impact.nodes());
        long inThisTurn = draft.changesAfter(draft.base().number()).stream()
                .limit(start - draft.base().number())
                .filter(change -> change.resource() instanceof Pod pod
                        && pod.bound()
                        && (anywhere || nodes.contains(pod.status().nodeName())))
                .count();
        return refusal(
                        guards,
                        impact,
                        inThisTurn
                                + feed.count(
                                        forecast.position(),
                                        new EventFilter(ARRIVALS.types(), nodes, Set.of(), Set.of(), EventSearch.NONE)))
                == null;
    }

    private static @Nullable ProblemException refusal(Guards guards, Impact impact, long unknown) {
        long victims = impact.evictions().size() + unknown;
        if (guards.maxEvictions() != null && victims > guards.maxEvictions()) {
            return ProblemType.TOO_MANY_EVICTIONS.because(
                    "the change would evict %d pods, and maxEvictions is %d".formatted(victims, guards.maxEvictions()));
        }
        if (guards.maxStranded() != null && impact.countStranded() + unknown > guards.maxStranded()) {
            return ProblemType.TOO_MANY_STRANDED.because(
                    "%d of the pods that the change would evict fit nowhere else, and maxStranded is %d"
                            .formatted(impact.countStranded(), guards.maxStranded()));
        }
        if (guards.expect() != null && (unknown > 0 || !guards.expect().equals(impact.digest()))) {
            return ProblemType.IMPACT_CHANGED.because(
                    "expect is the digest of another impact: the nodes, the victims or their grace have changed since the preview");
        }
        return null;
    }
}
