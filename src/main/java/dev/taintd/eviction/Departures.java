package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Disruption;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Exit;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.model.Verification;
import dev.taintd.model.WellKnown;
import dev.taintd.owner.PodOwners;
import dev.taintd.rules.Countdowns;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodEvent;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/**
 * Every way in which taintd ends a pod. Whatever the reason for a disruption, its group goes with it and its stop is
 * awaited. Evictions and stops pass mirrored pods by, which only {@link SourceDepartures} ends.
 */
@Service
public class Departures {

    private final Deadlines deadlines;
    private final PodOwners owners;
    private final EvictionMetrics metrics;

    Departures(Deadlines deadlines, PodOwners owners, EvictionMetrics metrics) {
        this.deadlines = deadlines;
        this.owners = owners;
        this.metrics = metrics;
    }

    /** The pods that go if this one does, itself included. */
    public static List<Pod> unit(Draft draft, Pod pod) {
        Ref group = pod.group();
        return group == null || !pod.bound() ? List.of(pod) : draft.pods().inGroup(group);
    }

    /** These pods in their order, with the members of each group together. */
    public static Collection<List<Pod>> units(List<Pod> pods) {
        return pods.stream()
                .collect(Collectors.groupingBy(
                        pod -> requireNonNullElse(pod.group(), pod.uid()), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** Evicts those of these pods that are still pending or bound, each for its own cause, and then their groups. */
    public void evict(Draft draft, List<Pod> pods, Function<Pod, Disruption> cause) {
        Map<Ref, Disruption> groups = new LinkedHashMap<>();
        for (Pod known : pods) {
            Pod pod = draft.pods().latest(known).orElse(null);
            if (pod != null && !pod.mirrored() && (pod.bound() || pod.pending())) {
                Disruption disruption = cause.apply(pod);
                evictOne(draft, pod, disruption);
                if (pod.bound() && pod.group() != null) {
                    groups.putIfAbsent(pod.group(), disruption.takingAlong(pod));
                }
            }
        }
        groups.forEach((group, together) -> draft.pods().inGroup(group).stream()
                .filter(member -> !member.mirrored())
                .forEach(member -> evictOne(draft, member, together)));
    }

    /** The platform says that the pod no longer runs. */
    public Pod finish(Draft draft, Pod pod, Exit exit) {
        if (!pod.live()) {
            return pod;
        }
        if (pod.status().stopping()) {
            return stop(draft, pod, exit);
        }
        Pod finished = draft.save(pod.withStatus(pod.status().ended(draft.now(), exit)), PodEvent.FINISHED);
        leaveGroup(draft, pod);
        owners.countFinished(draft, finished);
        noteVerification(draft, pod, exit);
        return finished;
    }

    /** Removes its record, and frees its room at once. */
    public Pod delete(Draft draft, Pod pod) {
        Pod last = draft.save(pod, PodEvent.DELETED);
        leaveGroup(draft, pod);
        return last;
    }

    /** Each group's deadline moves once, and not once for each member. */
    public void deleteAll(Draft draft, List<Pod> pods) {
        pods.forEach(pod -> draft.save(pod, PodEvent.DELETED));
        pods.stream()
                .filter(Departures::setsGroupDeadline)
                .map(Pod::group)
                .distinct()
                .forEach(group -> deadlines.regroup(draft, requireNonNull(group)));
    }

    /** Nothing runs on this node any more, so no stop is awaited there. */
    public void confirmStops(Draft draft, String node) {
        draft.pods().onNode(node).stream()
                .filter(pod -> pod.status().stopping() && !pod.mirrored())
                .forEach(pod -> stop(draft, pod));
    }

    /** No stop is awaited on a node that is out of service. */
    public void stopIfOutOfService(Draft draft, List<Pod> pods) {
        pods.stream()
                .filter(pod -> pod.status().stopping()
                        && !pod.mirrored()
                        && isOutOfService(draft, requireNonNull(pod.status().nodeName())))
                .forEach(pod -> stop(draft, pod));
    }

    public static boolean isOutOfService(Node node, Instant now) {
        for (HeldTaint held : node.taints()) {
            if (held.taint().key().equals(WellKnown.OUT_OF_SERVICE) && held.inForceAt(now)) {
                return true;
            }
        }
        return false;
    }

    static boolean isOutOfService(Draft draft, String name) {
        return draft.fleet()
                .node(name)
                .filter(node -> isOutOfService(node, draft.now()))
                .isPresent();
    }

    void stop(Draft draft, Pod pod) {
        stop(draft, pod, Exit.UNKNOWN);
    }

    private Pod stop(Draft draft, Pod pod, Exit exit) {
        return draft.save(pod.withStatus(pod.status().ended(draft.now(), exit)), PodEvent.STOPPED);
    }

    private void evictOne(Draft draft, Pod pod, Disruption cause) {
        boolean awaited = pod.bound() && pod.spec().stopTimeoutSeconds() > 0;
        Instant stopBy = awaited ? draft.now().plusSeconds(pod.spec().stopTimeoutSeconds()) : null;
        Pod evicted = draft.save(pod.withStatus(pod.status().evicted(cause, stopBy)), PodEvent.EVICTED);
        Instant deadline = pod.status().evictAt();
        draft.afterCommit(() -> metrics.evicted(cause, deadline));
        if (awaited && isOutOfService(draft, requireNonNull(pod.status().nodeName()))) {
            stop(draft, evicted);
        }
    }

    /** On the node itself, because a platform may delete the pod's record before the drain looks at it. */
    private static void noteVerification(Draft draft, Pod pod, Exit exit) {
        Optional.ofNullable(pod.status().nodeName())
                .flatMap(draft.fleet()::node)
                .ifPresent(node -> {
                    for (DrainPart part : node.drains()) {
                        Verification test = part.verification();
                        if (test != null && test.uid().equals(pod.uid())) {
                            draft.save(node.withPart(part.withVerification(test.finished(exit))));
                        }
                    }
                });
    }

    private void leaveGroup(Draft draft, Pod pod) {
        if (setsGroupDeadline(pod)) {
            deadlines.regroup(draft, requireNonNull(pod.group()));
        }
    }

    private static boolean setsGroupDeadline(Pod pod) {
        Instant own = Countdowns.deadline(pod.status().countdowns());
        return pod.group() != null && own != null && own.equals(pod.status().evictAt());
    }
}
