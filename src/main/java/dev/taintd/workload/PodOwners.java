package dev.taintd.workload;

import dev.taintd.budget.ReplicaCounts;
import dev.taintd.eviction.FinishListener;
import dev.taintd.model.Owner;
import dev.taintd.model.Ownership;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.Kind;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** Finds controllers in the catalog, and keeps what other features ask of them: replica counts and a job's progress. */
@Component
class PodOwners implements ReplicaCounts, FinishListener {

    @Bean
    static Kind<DaemonSet> daemonSetKind() {
        return DaemonSet.KIND;
    }

    @Bean
    static Kind<Job> jobKind() {
        return Job.KIND;
    }

    static Stream<PodOwner> all(Fleet fleet) {
        return Stream.concat(fleet.all(DaemonSet.KIND).stream(), fleet.all(Job.KIND).stream());
    }

    static Optional<? extends PodOwner> find(Fleet fleet, String namespace, Owner owner) {
        Ref ref = new Ref(namespace, owner.name());
        return owner.kind() == Owner.Kind.Job ? fleet.find(Job.KIND, ref) : fleet.find(DaemonSet.KIND, ref);
    }

    @Override
    public int of(Draft draft, String namespace, Owner owner) {
        return find(draft.fleet(), namespace, owner)
                .map(controller -> controller.replicas(draft.fleet(), draft.now()))
                .orElse(0);
    }

    /** Counted on the job itself, because a finished pod's record may be deleted or pruned. */
    @Override
    public void finished(Draft draft, Pod pod) {
        Ownership ownership = pod.ownership();
        if (ownership != null
                && find(draft.fleet(), pod.namespace(), ownership.owner()).orElse(null) instanceof Job job) {
            draft.save(Job.KIND, job.withProgress(job.startedAt(), job.succeeded() + 1));
        }
    }
}
