package dev.taintd.placement;

import static java.util.Objects.requireNonNull;

import dev.taintd.eviction.Deadlines;
import dev.taintd.model.Allocation;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.problem.ProblemType;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.rules.Ranking;
import dev.taintd.rules.ResourceScoring;
import dev.taintd.rules.Survey;
import dev.taintd.rules.Verdict;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodEvent;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Binds pods to nodes. It runs in the write lane, so what it finds free is still free when it takes it. */
@Service
public class Placement {

    static final Predicate<Host> ANY_NODE = host -> true;

    private final boolean enabled;
    private final ResourceScoring scoring;
    private final Deadlines deadlines;
    private final Preemption preemption;

    private final Timer scheduled;
    private final Timer unschedulable;

    Placement(PlacementSettings settings, Deadlines deadlines, Preemption preemption, MeterRegistry registry) {

        this.enabled = settings.enabled();
        this.scoring = settings.scoring();
        this.deadlines = deadlines;
        this.preemption = preemption;

        this.scheduled = attempts(registry, "scheduled");
        this.unschedulable = attempts(registry, "unschedulable");
    }

    public ResourceScoring scoring() {
        return scoring;
    }

    /** Whether taintd chooses this pod's node, or somebody else must bind it. */
    public boolean places(Pod pod) {
        return enabled && pod.spec().usesDefaultScheduler() && !pod.mirrored();
    }

    boolean isEnabled() {
        return enabled;
    }

    /**
     * Binds a pending pod to the first node of its evaluation, preempting if it must.
     *
     * @return the bound pod; or, not yet saved, the pending one with the node where it awaits its victims' stop, if any
     */
    Pod place(Draft draft, Pod pod, Predicate<Host> allowed) {
        long began = System.nanoTime();
        Judge judge = new Judge(pod.spec(), draft.now());
        List<Host> hosts = openTo(pod, draft.fleet(), allowed);
        Host chosen = Ranking.best(judge, hosts, scoring)
                .or(() -> preemption.makeRoom(draft, pod, judge, hosts))
                .orElse(null);
        boolean fits = chosen != null && judge.fits(chosen);
        long took = System.nanoTime() - began;
        draft.afterCommit(() -> (fits ? scheduled : unschedulable).record(took, TimeUnit.NANOSECONDS));
        if (chosen != null && fits) {
            return bind(draft, pod, chosen, requireNonNull(judge.devices(chosen)));
        }
        return pod.withStatus(pod.status().nominating(chosen == null ? null : chosen.name()));
    }

    /** The node that a pod would get among these without preempting, as {@link #place} chooses it. */
    public Optional<Host> choose(Pod pod, Judge judge, Fleet fleet) {
        return Ranking.best(judge, openTo(pod, fleet, ANY_NODE), scoring);
    }

    /** Why a pending pod has no node. */
    public String pendingReason(Pod pod, @Nullable PendingGroup group, Fleet fleet, Instant now) {
        String nominated = pod.status().nominatedNodeName();
        if (nominated != null) {
            return "Waits on node " + nominated + " for the pods that it preempted to stop.";
        }
        PodSpec spec = pod.spec();
        Survey survey = new Survey(new Judge(spec, now), candidates(fleet, spec));
        if (pod.mirrored()) {
            return "Waits for its cluster to place it. " + survey.summary();
        }
        if (!places(pod)) {
            return (spec.usesDefaultScheduler()
                            ? "Waits for a binding, because placement is switched off. "
                            : "Waits for the scheduler " + spec.schedulerName() + " to bind it. ")
                    + survey.summary();
        }
        if (group != null) {
            return group.describe(fleet, now) + survey.summary();
        }
        return survey.schedulable() == 0 ? survey.summary() : "Waits behind more important pods. " + survey.summary();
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
                draft, pod.withStatus(pod.status().bound(host.name(), devices, draft.now())), PodEvent.BOUND);
    }

    /** A preemptor's node is kept for it, or less important pods would take each piece of room as it came free. */
    static List<Host> openTo(Pod pod, Fleet fleet, Predicate<Host> allowed) {
        Set<String> closed = fleet.waiting().closedTo(pod);
        List<Host> hosts = candidates(fleet, pod.spec());
        return closed.isEmpty() && allowed.equals(ANY_NODE)
                ? hosts
                : hosts.stream()
                        .filter(host -> allowed.test(host) && !closed.contains(host.name()))
                        .toList();
    }

    /** A daemon's pod names its node, which saves judging all the others. */
    static List<Host> candidates(Fleet fleet, PodSpec spec) {
        Optional<String> pinned = spec.nodeAffinity() == null
                ? Optional.empty()
                : spec.nodeAffinity().pinnedNode();
        return pinned.flatMap(fleet::host).map(List::of).orElseGet(fleet::hosts);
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
