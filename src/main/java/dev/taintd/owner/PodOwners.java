package dev.taintd.owner;

import dev.taintd.access.Caller;
import dev.taintd.admission.Admission;
import dev.taintd.model.Owner;
import dev.taintd.model.Ownership;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import dev.taintd.rules.Judge;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Finds jobs and daemon sets, and answers what other features ask of them. */
@Service
public class PodOwners {
    private final Admission admission;

    PodOwners(Admission admission) {
        this.admission = admission;
    }

    public static Stream<PodOwner> all(Fleet fleet) {
        return Stream.concat(fleet.all(DaemonSet.KIND).stream(), fleet.all(Job.KIND).stream());
    }

    public static Optional<? extends PodOwner> find(Fleet fleet, String namespace, Owner owner) {
        Ref ref = new Ref(namespace, owner.name());
        return owner.kind() == Owner.Kind.Job ? fleet.find(Job.KIND, ref) : fleet.find(DaemonSet.KIND, ref);
    }

    /** None for an owner that has gone. */
    public int replicas(Fleet fleet, String namespace, Owner owner, Instant now) {
        return find(fleet, namespace, owner)
                .map(found -> replicas(fleet, found, now))
                .orElse(0);
    }

    public int replicas(Fleet fleet, PodOwner owner, Instant now) {
        return owner.replicas(fleet, () -> judge(fleet, owner, now));
    }

    /** For its pods as admission leaves them. If admission now refuses them, those that run are judged as written. */
    public Judge judge(Fleet fleet, PodOwner owner, Instant now) {
        try {
            return new Judge(admission.admit(fleet, Caller.SYSTEM, owner.namespace(), owner.spec()), now);
        } catch (ProblemException refused) {
            return new Judge(owner.spec(), now);
        }
    }

    /** Counted on the job itself, because a finished pod's record may be deleted or pruned. */
    public void countFinished(Draft draft, Pod pod) {
        Ownership ownership = pod.ownership();
        if (ownership != null
                && find(draft.fleet(), pod.namespace(), ownership.owner()).orElse(null) instanceof Job job) {
            draft.save(Job.KIND, job.afterFinish(pod.status().exitCode()));
        }
    }
}
