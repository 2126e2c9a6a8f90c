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
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The one place where taints become stored deadlines. A countdown starts when it is stored. */
@Service
public class Deadlines {
    /** A group is evicted in one turn. */
    public static final int MAX_GROUP_SIZE = 10_000;

    /** Saves a bound pod that is new on its node or has changed, with the countdowns that it now has. */
    public Pod save(Draft draft, Pod pod, PodEvent event) {
        List<Countdown> countdowns = countdowns(draft, pod);
        Instant deadline = Countdowns.deadline(countdowns);
        Ref group = pod.group();
        boolean movesGroup = false;
        if (group != null) {
            List<Pod> others = draft.pods().inGroup(group).stream()
                    .filter(member -> !member.uid().equals(pod.uid()))
                    .toList();
            if (event == PodEvent.BOUND && others.size() >= MAX_GROUP_SIZE) {
                throw ProblemException.invalid(
                        "/group", "a group may have at most " + MAX_GROUP_SIZE + " bound members");
            }
            deadline = others.stream()
                    .map(member -> Countdowns.deadline(member.status().countdowns()))
                    .filter(Objects::nonNull)
                    .min(Comparator.naturalOrder())
                    .map(theirs -> Times.earlier(theirs, Countdowns.deadline(countdowns)))
                    .orElse(deadline);
            movesGroup = !others.isEmpty()
                    && !Objects.equals(deadline, others.get(0).status().evictAt());
        }
        Pod saved = draft.save(pod.withStatus(pod.status().countingDown(countdowns, deadline)), event);
        if (!Objects.equals(pod.status().evictAt(), deadline)) {
            saved = draft.save(saved, announcement(deadline));
        }
        if (group != null && movesGroup) {
            regroup(draft, group);
        }
        drainAgain(draft, pod);
        return draft.pods().latest(saved).orElseThrow();
    }

    /** Works the deadlines of these bound pods, and of their groups, out again from the nodes as they are. */
    void refresh(Draft draft, List<Pod> pods) {
        Set<Ref> groups = new LinkedHashSet<>();
        for (Pod pod : pods) {
            Ref group = pod.group();
            if (group == null) {
                List<Countdown> countdowns = countdowns(draft, pod);
                store(draft, pod, countdowns, Countdowns.deadline(countdowns));
            } else {
                groups.add(group);
            }
        }
        draft.pods().fetchGroups(groups);
        groups.forEach(group -> regroup(draft, group));
    }

    /** Every member's deadline is the earliest in the group. */
    void regroup(Draft draft, Ref group) {
        List<Pod> members = draft.pods().inGroup(group);
        List<List<Countdown>> countdowns =
                members.stream().map(member -> countdowns(draft, member)).toList();
        Instant deadline =
                Countdowns.deadline(countdowns.stream().flatMap(List::stream).toList());
        for (int index = 0; index < members.size(); index++) {
            store(draft, members.get(index), countdowns.get(index), deadline);
        }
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

    private static List<Countdown> countdowns(Draft draft, Pod pod) {
        PodStatus status = pod.status();
        Node node = draft.fleet().requireNode(requireNonNull(status.nodeName()));
        return Countdowns.of(pod.spec(), node, status.devices(), status.countdowns(), draft.now());
    }

    private static void store(Draft draft, Pod pod, List<Countdown> countdowns, @Nullable Instant deadline) {
        boolean moved = !Objects.equals(pod.status().evictAt(), deadline);
        if (moved || !pod.status().countdowns().equals(countdowns)) {
            draft.save(
                    pod.withStatus(pod.status().countingDown(countdowns, deadline)),
                    moved ? announcement(deadline) : PodEvent.UPDATED);
        }
    }

    private static PodEvent announcement(@Nullable Instant deadline) {
        return deadline == null ? PodEvent.EVICTION_CANCELLED : PodEvent.EVICTION_SCHEDULED;
    }
}
