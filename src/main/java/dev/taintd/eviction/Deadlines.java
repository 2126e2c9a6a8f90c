package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Countdown;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Effect;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Ref;
import dev.taintd.model.Times;
import dev.taintd.problem.ProblemException;
import dev.taintd.rules.Countdowns;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The one place where taints become stored deadlines. A countdown starts when it is stored. */
@Service
public class Deadlines {

    /** A group is evicted in one turn. */
    public static final int MAX_GROUP_SIZE = 10_000;

    /** Saves a bound pod that is new on its node or has changed, with the countdowns that it now has. */
    public Pod save(Draft draft, Pod pod, PodEvent event) {
        Pod identified = pod.withMeta(pod.meta().identified());
        save(draft, List.of(identified), event);
        return draft.pods().latest(identified).orElseThrow();
    }

    /** @param pods one pod, or members of one group */
    public void save(Draft draft, List<Pod> pods, PodEvent event) {
        Ref group = pods.get(0).group();
        Set<String> uids = pods.stream().map(Pod::uid).collect(Collectors.toSet());
        List<Pod> others = group == null
                ? List.of()
                : draft.pods().inGroup(group).stream()
                        .filter(member -> !uids.contains(member.uid()))
                        .toList();
        if (event == PodEvent.BOUND && others.size() + pods.size() > MAX_GROUP_SIZE) {
            throw ProblemException.invalid("/group", "a group may have at most " + MAX_GROUP_SIZE + " bound members");
        }
        List<List<Countdown>> countdowns = countdowns(draft, pods);
        Instant deadline = Times.earlier(
                earliest(countdowns),
                earliest(others.stream()
                        .map(member -> member.status().countdowns())
                        .toList()));
        for (int index = 0; index < pods.size(); index++) {
            Pod pod = pods.get(index);
            Pod saved = draft.save(pod.withStatus(pod.status().countingDown(countdowns.get(index), deadline)), event);
            if (!Objects.equals(pod.status().evictAt(), deadline)) {
                draft.save(saved, eventFor(pod.status(), saved.status()));
            }
        }
        if (group != null
                && !others.isEmpty()
                && !Objects.equals(deadline, others.get(0).status().evictAt())) {
            regroup(draft, group);
        }
        pods.forEach(pod -> drainAgain(draft, pod));
    }

    /** Works the deadlines of these bound pods, and of their groups, out again from the nodes as they are. */
    public void refresh(Draft draft, List<Pod> pods) {
        Set<Ref> groups = new LinkedHashSet<>();
        for (Pod pod : pods) {
            Ref group = pod.group();
            if (group == null) {
                store(draft, List.of(pod));
            } else {
                groups.add(group);
            }
        }
        draft.pods().fetchGroups(groups);
        groups.forEach(group -> regroup(draft, group));
    }

    /**
     * The statuses that the nodes call for. Every member of a group has the earliest deadline in it.
     *
     * @param unit one bound pod, or all the bound members of a group
     */
    public static List<PodStatus> statuses(Draft draft, List<Pod> unit) {
        List<List<Countdown>> countdowns = countdowns(draft, unit);
        Instant deadline = earliest(countdowns);
        List<PodStatus> statuses = new ArrayList<>(unit.size());
        for (int index = 0; index < unit.size(); index++) {
            statuses.add(unit.get(index).status().countingDown(countdowns.get(index), deadline));
        }
        return statuses;
    }

    /** A {@linkplain Draft#isLong long} turn starts none. The backlog does, when the pod can be told at once. */
    public static List<Countdown> countdowns(Draft draft, Pod pod) {
        PodStatus status = pod.status();
        Node node = draft.fleet().requireNode(requireNonNull(status.nodeName()));
        List<Countdown> countdowns =
                Countdowns.of(pod.spec(), node, status.devices(), status.countdowns(), draft.now());
        return draft.isLong()
                ? countdowns.stream()
                        .filter(one -> !one.since().equals(draft.now())
                                || status.countdowns().contains(one))
                        .toList()
                : countdowns;
    }

    public static PodEvent eventFor(PodStatus before, PodStatus after) {
        if (Objects.equals(before.evictAt(), after.evictAt())) {
            return PodEvent.UPDATED;
        }
        return after.evictAt() == null ? PodEvent.EVICTION_CANCELLED : PodEvent.EVICTION_SCHEDULED;
    }

    void regroup(Draft draft, Ref group) {
        store(draft, draft.pods().inGroup(group));
    }

    private static void store(Draft draft, List<Pod> unit) {
        List<PodStatus> statuses = statuses(draft, unit);
        for (int index = 0; index < unit.size(); index++) {
            Pod pod = unit.get(index);
            PodStatus wanted = statuses.get(index);
            if (!wanted.equals(pod.status())) {
                draft.save(pod.withStatus(wanted), eventFor(pod.status(), wanted));
            }
        }
    }

    private static List<List<Countdown>> countdowns(Draft draft, List<Pod> pods) {
        List<List<Countdown>> countdowns = new ArrayList<>(pods.size());
        for (Pod pod : pods) {
            countdowns.add(countdowns(draft, pod));
        }
        return countdowns;
    }

    private static @Nullable Instant earliest(List<List<Countdown>> countdowns) {
        Instant earliest = null;
        for (List<Countdown> ofOnePod : countdowns) {
            earliest = Times.earlier(earliest, Countdowns.deadline(ofOnePod));
        }
        return earliest;
    }

    /** In the pod's own write, so that nobody ever reads Drained of a node with a pod that must leave. */
    private static void drainAgain(Draft draft, Pod pod) {
        Node node = draft.fleet().requireNode(requireNonNull(pod.status().nodeName()));
        for (DrainPart part : node.drains()) {
            if (part.state() == DrainPart.State.Drained
                    && node.taints().stream()
                            .anyMatch(held -> held.taint().effect() == Effect.NoExecute
                                    && held.holdOf(part.holder()).isPresent()
                                    && Countdowns.mustLeaveDrain(pod.spec(), held.taint()))) {
                draft.save(draft.fleet().requireNode(node.name()).withPart(part.drainAgain(draft.now())));
            }
        }
    }
}
