package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Caller;
import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.job.BackgroundJob;
import dev.taintd.job.Batches;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Ref;
import dev.taintd.model.Resource;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Moves the drains on, one drain in a pass. It plans outside the lane, and keeps nothing that a crash would lose. */
@Service
public class DrainRunner implements BackgroundJob {

    private static final Duration AFTER_OTHERS_WROTE = Duration.ofMillis(250);

    /** A sweep that took several passes and found nothing is not repeated at every event. */
    private static final Duration REST_PER_IDLE_PASS = Duration.ofMillis(500);

    private record Planned(Sweep.Plan plan, long position) {}

    private final Store store;
    private final DrainSync sync;
    private final DrainSteps steps;
    private final Rehearsals rehearsals;
    private final Batches batches;

    /** The drains that this cycle has still to look at, with their sweeps. */
    private final Map<Ref, Sweep> cycle = new LinkedHashMap<>();

    private List<String> syncedVersions = List.of();
    private long cycleBeganAt;
    private boolean cycleWrote;
    private int idlePasses;
    private Instant restUntil = Instant.MIN;

    DrainRunner(Store store, DrainSync sync, DrainSteps steps, Rehearsals rehearsals, Batches batches) {
        this.store = store;
        this.sync = sync;
        this.steps = steps;
        this.rehearsals = rehearsals;
        this.batches = batches;
    }

    @Override
    public boolean isWokenBy(Event event) {
        return Drain.KIND.owns(event) || !Drain.unfinished(store.cachedFleet()).isEmpty();
    }

    @Override
    public Duration pass() {
        Store.View view = store.view();
        if (syncNodes(view)) {
            return AT_ONCE;
        }
        if (cycle.isEmpty()) {
            if (view.now().isBefore(restUntil) && view.now().plus(IDLE).isAfter(restUntil)) {
                return BackgroundJob.until(restUntil, view.now());
            }
            beginCycle(view);
        }
        cycle.keySet().stream().findFirst().ifPresent(ref -> {
            Sweep sweep = requireNonNull(cycle.remove(ref));
            // An unfinished sweep goes to the back, and one that fails is dropped until the next cycle.
            if (batches.attempt(List.of(ref), one -> advance(view, ref, sweep), failing -> false)) {
                cycle.put(ref, sweep);
            }
        });
        return !cycle.isEmpty() || cycleWrote ? AT_ONCE : endCycle(view);
    }

    /** After a crash, or a change of the taint limits, no caller does it. */
    private boolean syncNodes(Store.View view) {
        List<String> versions = Stream.<Resource<?>>concat(
                        view.fleet().all(Drain.KIND).stream(), Stream.of(EvictionPolicy.of(view.fleet())))
                .map(resource -> resource.meta().uid() + resource.meta().version())
                .toList();
        if (!versions.equals(syncedVersions) && sync.isBehind(view.fleet(), view.now())) {
            store.writeAlone(sync::step);
            return true;
        }
        syncedVersions = versions;
        return false;
    }

    private void beginCycle(Store.View view) {
        cycleBeganAt = view.position().number();
        cycleWrote = false;
        idlePasses = 0;
        view.fleet().all(Drain.KIND).stream()
                .filter(drain -> !drain.finished() || DrainSteps.isRoundDue(drain, view.now()))
                .sorted(Comparator.comparingInt(
                        drain -> drain.status().members().size()))
                .forEachOrdered(drain -> cycle.put(drain.ref(), new Sweep()));
    }

    /** @return whether the sweep goes on */
    private boolean advance(Store.View view, Ref ref, Sweep sweep) {
        Drain drain = view.fleet().find(Drain.KIND, ref).orElse(null);
        if (drain == null) {
            return false;
        }
        if (DrainSteps.isRoundDue(drain, view.now())
                || new Progress(drain, view.fleet()).phase() != drain.status().phase()) {
            write(drain, draft -> steps.updatePhase(draft, drain));
            return false;
        }
        Planned planned = store.read(
                Caller.SYSTEM, draft -> new Planned(sweep.plan(draft, drain, rehearsals.on(draft)), draft.position()));
        if (!planned.plan().isEmpty()) {
            write(drain, draft -> steps.carryOut(draft, drain, planned.plan(), planned.position()));
        } else if (!sweep.isFinished()) {
            idlePasses++;
        }
        return !sweep.isFinished();
    }

    /** Only if the drain is still the one that was planned for. */
    private void write(Drain planned, Consumer<Draft> command) {
        cycleWrote = true;
        store.writeAlone(draft -> {
            if (draft.fleet()
                    .find(Drain.KIND, planned.ref())
                    .filter(stored ->
                            stored.meta().version().equals(planned.meta().version()))
                    .isPresent()) {
                command.accept(draft);
            }
            return draft.position();
        });
    }

    private Duration endCycle(Store.View view) {
        restUntil = idlePasses == 0
                ? Instant.MIN
                : view.now()
                        .plus(Collections.min(List.of(IDLE.dividedBy(2), REST_PER_IDLE_PASS.multipliedBy(idlePasses))));
        if (view.position().number() != cycleBeganAt) {
            return AFTER_OTHERS_WROTE;
        }
        return BackgroundJob.until(
                view.fleet().all(Drain.KIND).stream()
                        .flatMap(drain -> dueTimes(drain, view))
                        .filter(time -> time != null && time.isAfter(view.now()))
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                view.now());
    }

    private static Stream<@Nullable Instant> dueTimes(Drain drain, Store.View view) {
        return drain.finished()
                ? Stream.ofNullable(drain.nextRound())
                : Stream.concat(
                        Stream.ofNullable(drain.spec().nextOpening(view.now())),
                        new Progress(drain, view.fleet())
                                .in(DrainPart.State.Drained).stream()
                                        .map(member -> DrainSteps.timeoutOf(drain, member.part())));
    }
}
