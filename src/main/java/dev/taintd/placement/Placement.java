package dev.taintd.placement;

import static java.util.Objects.requireNonNull;

import dev.taintd.eviction.Deadlines;
import dev.taintd.model.Allocation;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import dev.taintd.problem.ProblemType;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.rules.Ranking;
import dev.taintd.rules.ResourceScoring;
import dev.taintd.rules.Verdict;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodEvent;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Binds pods to nodes. It runs in the write lane, so what it finds free is still free when it takes it. */
@Service
public class Placement {

    private final boolean enabled;
    private final ResourceScoring scoring;
    private final Deadlines deadlines;
    private final Preemption preemption;
    private final Nominations nominations;
    private final Timer scheduled;
    private final Timer unschedulable;

    Placement(
            PlacementSettings settings,
            Deadlines deadlines,
            Preemption preemption,
            Nominations nominations,
            MeterRegistry registry) {
        this.enabled = settings.enabled();
        this.scoring = settings.scoring();
        this.deadlines = deadlines;
        this.preemption = preemption;
        this.nominations = nominations;
        this.scheduled = attempts(registry, "scheduled");
        this.unschedulable = attempts(registry, "unschedulable");
    }

    public ResourceScoring scoring() {
        return scoring;
    }

    /** Whether taintd chooses this pod's node, or somebody else must bind it. */
    public boolean places(PodSpec spec) {
        return enabled && spec.usesDefaultScheduler();
    }

    /** Binds a pending pod to the first node of its evaluation, preempting if it must. Empty if it has to wait. */
    public Optional<Pod> place(Draft draft, Pod pod) {
        if (!places(pod.spec())) {
            return Optional.empty();
        }
        long began = System.nanoTime();
        Judge judge = new Judge(pod.spec(), draft.now());
        Optional<Host> best = choose(draft, pod, judge);
        Timer outcome = best.isPresent() ? scheduled : unschedulable;
        long took = System.nanoTime() - began;
        draft.afterCommit(() -> outcome.record(took, TimeUnit.NANOSECONDS));
        return best.map(host -> bind(draft, pod, host, requireNonNull(judge.devices(host))));
    }

    /** Binds a pod to a node of somebody else's choosing, if it may run there. */
    public Pod bindIfSchedulable(Draft draft, Pod pod, Host host) {
        Judge judge = new Judge(pod.spec(), draft.now());
        if (!judge.fits(host)) {
            Verdict verdict = Verdict.of(judge, host, 0);
            throw ProblemType.UNSCHEDULABLE
                    .because("pod " + pod.ref() + " may not run on " + host.name() + ": " + verdict.objections())
                    .with("verdict", verdict);
        }
        return bind(draft, pod, host, requireNonNull(judge.devices(host)));
    }

    /** Binds without asking: the pod already runs there. */
    public Pod bind(Draft draft, Pod pod, Host host, List<Allocation> devices) {
        return deadlines.save(
                draft, pod.withStatus(PodStatus.bound(host.name(), devices, draft.now())), PodEvent.BOUND);
    }

    private Optional<Host> choose(Draft draft, Pod pod, Judge judge) {
        List<Host> hosts = nominations.openTo(draft, pod, candidates(draft.fleet(), pod.spec()));
        return Ranking.best(judge, hosts, scoring)
                .or(() -> preemption.makeRoom(draft, judge, hosts).flatMap(cleared -> {
                    Optional<Host> freed = draft.fleet().host(cleared.name()).filter(judge::fits);
                    if (freed.isEmpty()) {
                        nominations.nominate(draft, cleared, pod);
                    }
                    return freed;
                }));
    }

    /** A daemon's pod names its node, which saves judging all the others. */
    private static List<Host> candidates(Fleet fleet, PodSpec spec) {
        Optional<String> pinned = spec.nodeAffinity() == null
                ? Optional.empty()
                : spec.nodeAffinity().pinnedNode();
        return pinned.map(name -> fleet.host(name).stream().toList()).orElseGet(fleet::hosts);
    }

    private static Timer attempts(MeterRegistry registry, String result) {
        return Timer.builder("taintd.scheduling.attempts")
                .description("Attempts to place a pod, and how long choosing a node took")
                .tag("result", result)
                .serviceLevelObjectives(
                        Stream.of(1, 10, 100).map(Duration::ofMillis).toArray(Duration[]::new))
                .register(registry);
    }
}
