package dev.taintd.placement;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Plural;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Ref;
import dev.taintd.rules.Seats;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The pending members of a group that has fewer bound ones than its size.
 *
 * @param members oldest first
 */
public record PendingGroup(String name, int size, int bound, List<Pod> members) {

    /** Empty for a pod that is placed by itself. It need not be stored yet. */
    public static Optional<PendingGroup> of(Draft draft, Pod pod) {
        Ref group = pod.gang();
        if (group == null || pod.spec().groupSize() == null) {
            return Optional.empty();
        }
        List<Pod> members = draft.pods().pendingInGroup(group).stream()
                .filter(member ->
                        member.spec().groupSize() != null && member.spec().usesDefaultScheduler())
                .limit(PodSpec.MAX_GROUP_SIZE)
                .toList();
        int size = Math.max(pod.spec().groupSize(), sizeOf(members));
        int bound = draft.pods().inGang(group).size();
        return bound < size ? Optional.of(new PendingGroup(group.name(), size, bound, members)) : Optional.empty();
    }

    /** Members that disagree are held to the largest size. */
    static int sizeOf(List<Pod> members) {
        return members.stream()
                .mapToInt(member -> requireNonNullElse(member.spec().groupSize(), 1))
                .max()
                .orElse(1);
    }

    int highestPriority() {
        return members.stream().mapToInt(member -> member.spec().rank()).max().orElse(Integer.MIN_VALUE);
    }

    int needed() {
        return size - bound;
    }

    /** The start of its members' {@code pendingReason}. */
    public String describe(Fleet fleet, Instant now) {
        return "Group %s needs %s at once: it has %d, and %d of them fit. "
                .formatted(
                        name,
                        Plural.of(size, "member"),
                        bound + members.size(),
                        bound + new Seats(members, fleet.hosts(), now, false).total());
    }
}
