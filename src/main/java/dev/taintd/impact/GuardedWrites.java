package dev.taintd.impact;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.access.Guards;
import dev.taintd.backlog.TurnSize;
import dev.taintd.model.Impact;
import dev.taintd.model.Node;
import dev.taintd.model.Plural;
import dev.taintd.model.WithImpact;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.web.crud.WriteGuard;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Runs a write that can evict, forecasts its impact, and refuses it if a guard fails. A small write does all that in
 * its turn. A large one is planned outside the lane, and its turn only checks that the plan still holds.
 */
@Service
public class GuardedWrites implements WriteGuard {

    private static final int MAX_PLANS = 3;

    private final Store store;
    private final Forecasts forecasts;
    private final PlanCheck check;
    private final TurnSize size;

    GuardedWrites(Store store, Forecasts forecasts, PlanCheck check, TurnSize size) {
        this.store = store;
        this.forecasts = forecasts;
        this.check = check;
        this.size = size;
    }

    @Override
    public <T> WithImpact<T> run(Call call, Predicate<Node> threatened, Function<Draft, T> command) {
        boolean large = !call.dryRun()
                && size.exceedsTurn(store.cachedFleet().hosts().stream().filter(host -> threatened.test(host.node())));
        return large ? planAndCommit(call, command) : run(call, command);
    }

    @Override
    public <T> WithImpact<T> run(Call call, Function<Draft, T> command) {
        if (call.dryRun()) {
            return store.preview(call.caller(), draft -> {
                Draft.Savepoint start = draft.savepoint();
                T result = command.apply(draft);
                return guard(
                        call, result, forecasts.of(draft, start, call.guards().needsRelocation()));
            });
        }
        return store.write(call, draft -> inOneTurn(draft, call, command))
                .orElseGet(() -> planAndCommit(call, command));
    }

    /** Empty, and undone, if the command turns out to concern too many pods, as it may through groups or budgets. */
    private <T> Optional<WithImpact<T>> inOneTurn(Draft draft, Call call, Function<Draft, T> command) {
        Draft.Savepoint start = draft.savepoint();
        T result = command.apply(draft);
        if (call.guards().equals(Guards.NONE) && Footprint.isHarmless(draft, start)) {
            return Optional.of(new WithImpact<>(result, Impact.NONE, false));
        }
        Optional<Forecast> forecast =
                forecasts.inTurn(new Footprint(draft, start), call.guards().needsRelocation());
        if (forecast.isEmpty()) {
            draft.rollBack(start);
        }
        return forecast.map(made -> guard(call, result, made));
    }

    private <T> WithImpact<T> planAndCommit(Call call, Function<Draft, T> command) {
        for (int plans = 1; ; plans++) {
            Plan plan = store.preview(call.caller(), draft -> plan(draft, call, command));
            WithImpact<Plan> allowed = guard(call, plan, plan.forecast());
            Optional<T> result = store.write(call, draft -> commit(draft, call.guards(), plan, command));
            if (result.isPresent()) {
                return new WithImpact<>(result.get(), allowed.impact(), allowed.askedFor());
            }
            if (plans == MAX_PLANS) {
                throw ProblemType.IMPACT_CHANGED
                        .because(
                                "the fleet keeps changing while the guards are checked; close the nodes with NoSchedule first")
                        .with("impact", allowed.impact());
            }
        }
    }

    private Plan plan(Draft draft, Call call, Function<Draft, ?> command) {
        Draft.Savepoint start = draft.savepoint();
        var unused = command.apply(draft);
        Footprint footprint = new Footprint(draft, start);
        return Plan.of(footprint, forecasts.of(footprint, call.guards().needsRelocation()));
    }

    /** Empty, and undone, if the guards might fail by now. */
    private <T> Optional<T> commit(Draft draft, Guards guards, Plan plan, Function<Draft, T> command) {
        Draft.Savepoint start = draft.savepoint();
        T result = command.apply(draft);
        if (guards.limitAnything()) {
            OptionalInt unplanned = check.countNewVictims(plan, new Footprint(draft, start), guards);
            if (unplanned.isEmpty() || refusal(guards, plan.forecast(), unplanned.getAsInt()) != null) {
                draft.rollBack(start);
                return Optional.empty();
            }
        }
        return Optional.of(result);
    }

    private static <T> WithImpact<T> guard(Call call, T result, Forecast forecast) {
        Caller caller = call.caller();
        Impact seen = forecast.impact().showingOnly(pod -> caller.readsPodsIn(pod.namespace()));
        ProblemException refusal = refusal(call.guards(), forecast, 0);
        if (refusal != null) {
            throw refusal.with("impact", seen);
        }
        return new WithImpact<>(result, seen, call.guards().showImpact());
    }

    /** @param unplanned further victims, which are taken to fit nowhere */
    private static @Nullable ProblemException refusal(Guards guards, Forecast forecast, int unplanned) {
        Impact impact = forecast.impact();
        long victims = impact.evictions().size() + forecast.leftToDrains() + unplanned;
        if (guards.maxEvictions() != null && victims > guards.maxEvictions()) {
            return ProblemType.TOO_MANY_EVICTIONS.because("the change would evict %s, and maxEvictions is %d"
                    .formatted(Plural.of(victims, "pod"), guards.maxEvictions()));
        }
        if (guards.maxStranded() != null && impact.countStranded() + unplanned > guards.maxStranded()) {
            return ProblemType.TOO_MANY_STRANDED.because(
                    "%d of the pods that the change would evict fit nowhere else, and maxStranded is %d"
                            .formatted(impact.countStranded(), guards.maxStranded()));
        }
        if (guards.expect() != null && (unplanned > 0 || !guards.expect().equals(impact.digest()))) {
            return ProblemType.IMPACT_CHANGED.because(
                    "expect is the digest of another impact: the nodes, the victims, their grace or what holds them have changed since the preview");
        }
        return null;
    }
}
