package dev.taintd.store.pod;

import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import java.util.List;

/**
 * Stored pods that differ only in their names, labels and owners: the same node, namespace, spec and status. Whatever
 * a taint does to one of them, it does to all.
 *
 * @param members outlines, which share one spec and one status. They lack annotations, manifests, versions, owners and
 *     the time of binding, so they are never saved
 */
public record PodClass(List<StoredPod> members, Rows rows) {

    /**
     * Two PostgreSQL array literals, in the members' order, which only {@link PodClassTable} reads.
     *
     * @param addresses each row's ctid, by which it is found without an index
     * @param versions tell a row from any that has its address later
     */
    public record Rows(String addresses, String versions) {}

    /** A new status for every member. */
    public record Update(PodClass pods, PodStatus status, PodEvent event) {}

    /** Stands in for a spec that cannot be read. It tolerates nothing, which is the worst case. */
    static final PodSpec UNREADABLE = PodSpec.EMPTY.with(copy -> {});

    @SuppressWarnings("ReferenceEquality") // An empty spec that was read is equal to it.
    public static boolean isUnreadable(Pod outline) {
        return outline.spec() == UNREADABLE;
    }

    /** One member, to stand for all. */
    public Pod sample() {
        return members.get(0).pod();
    }

    public List<String> uids() {
        return members.stream().map(member -> member.pod().uid()).toList();
    }
}
