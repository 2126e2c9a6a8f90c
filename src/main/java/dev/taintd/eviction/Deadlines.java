package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Countdown;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Ref;
import dev.taintd.model.Times;
import dev.taintd.rules.Countdowns;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The one place where taints become stored deadlines, always in the transaction of the change that moves them. */
@Service
public class Deadlines {

    /** @param cause the countdown behind its deadline, which may be a fellow group member's */
    private record Move(Pod before, Pod after, @Nullable Countdown cause) {

        @Nullable
        Instant from() {
            return before.status().evictAt();
        }

        @Nullable
        Instant to() {
            return after.status().evictAt();
        }

        boolean comesSooner() {
            return !Objects.equals(from(), Times.earlier(from(), to()));
        }
    }

    /** Saves a bound pod that is new on its node or has other tolerations, with the countdowns that it now has. */
    public Pod save(Draft draft, Pod pod, PodEvent event) {
        Pod saved = pod;
        for (Move move : plan(draft, List.of(pod), Set.of())) {
            if (move.after().uid().equals(pod.uid())) {
                saved = announce(draft, move, draft.save(move.after(), event));
            } else {
                commit(draft, move);
            }
        }
        return saved;
    }

    /** Brings the pods of changed nodes up to date. The nodes must already be saved. */
    public Impact follow(Draft draft, List<NodeEdit> edits) {
        List<NodeEdit> moving = edits.stream().filter(NodeEdit::movesCountdowns).toList();
        draft.pods().fetchNodes(moving.stream().map(edit -> edit.after().name()).toList());
        List<Pod> pods = new ArrayList<>();
        Map<String, Predicate<Pod>> staysOn = new HashMap<>();
        for (NodeEdit edit : moving) {
            staysOn.put(edit.after().name(), edit.staying());
            draft.pods().onNode(edit.after().name()).stream().filter(Pod::bound).forEach(pods::add);
        }

        List<Impact.Affected> evictions = new ArrayList<>();
        List<Impact.Affected> spared = new ArrayList<>();
        List<Impact.Affected> staying = new ArrayList<>();
        for (Move move : plan(draft, pods, Set.of())) {
            commit(draft, move);
            if (move.comesSooner()) {
                evictions.add(Impact.Affected.evicted(move.after(), requireNonNull(move.cause()), draft.now()));
            } else if (move.to() == null && move.from() != null) {
                spared.add(Impact.Affected.of(move.after()));
            } else if (staysOn.getOrDefault(move.after().status().nodeName(), elsewhere -> false)
                    .test(move.after())) {
                staying.add(Impact.Affected.of(move.after()));
            }
        }
        evictions.sort(Comparator.comparing(pod -> requireNonNull(pod.evictAt())));
        return new Impact(edits.stream().map(edit -> edit.after().name()).toList(), evictions, spared, staying, 0);
    }

    /** A member that has left takes its countdowns with it. */
    void regroup(Draft draft, Ref group) {
        plan(draft, List.of(), Set.of(group)).forEach(move -> commit(draft, move));
    }

    /** Where the deadlines of these pods, their groups and the other given groups now belong. */
    private static List<Move> plan(Draft draft, List<Pod> pods, Set<Ref> otherGroups) {
        List<Move> moves = new ArrayList<>();
        Map<Ref, Map<String, Move>> groups = new LinkedHashMap<>();
        otherGroups.forEach(group -> groups.put(group, new LinkedHashMap<>()));
        for (Pod pod : pods) {
            PodStatus status = pod.status();
            Node node = draft.fleet().requireNode(requireNonNull(status.nodeName()));
            List<Countdown> countdowns =
                    Countdowns.of(pod.spec(), node, status.devices(), status.countdowns(), draft.now());
            Move alone = move(pod, countdowns, Countdowns.soonest(countdowns));
            Ref group = pod.group();
            if (group == null) {
                moves.add(alone);
            } else {
                groups.computeIfAbsent(group, absent -> new LinkedHashMap<>()).put(pod.uid(), alone);
            }
        }
        draft.pods().fetchGroups(groups.keySet());
        groups.forEach((group, members) -> {
            draft.pods()
                    .inGroup(group)
                    .forEach(member -> members.putIfAbsent(member.uid(), new Move(member, member, null)));
            Countdown soonest = Countdowns.soonest(members.values().stream()
                    .flatMap(member -> member.after().status().countdowns().stream())
                    .toList());
            members.values()
                    .forEach(member -> moves.add(
                            move(member.before(), member.after().status().countdowns(), soonest)));
        });
        return moves;
    }

    private static Move move(Pod pod, List<Countdown> countdowns, @Nullable Countdown cause) {
        return new Move(
                pod,
                pod.withStatus(pod.status().countingDown(countdowns, cause == null ? null : cause.evictAt())),
                cause);
    }

    private void commit(Draft draft, Move move) {
        if (!Objects.equals(move.from(), move.to())) {
            announce(draft, move, move.after());
        } else if (!move.before().status().equals(move.after().status())) {
            draft.save(move.after(), PodEvent.UPDATED);
        }
    }

    private Pod announce(Draft draft, Move move, Pod pod) {
        Instant deadline = move.to();
        if (Objects.equals(move.from(), deadline)) {
            return pod;
        }
        if (deadline == null) {
            return draft.save(pod, PodEvent.EVICTION_CANCELLED);
        }

        return draft.save(pod, PodEvent.EVICTION_SCHEDULED);
    }
}
