package dev.taintd.workload;

import dev.taintd.model.Meta;
import dev.taintd.model.Owner;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodTemplate;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** A resource that owns pods. It keeps one pod in each of its slots. */
interface PodOwner {

    Meta meta();

    PodTemplate template();

    Owner owner();

    /** How many pods it means to run, which disruption budgets count from. */
    int replicas(Fleet fleet, Instant now);

    /**
     * The slots that should keep or get a pod.
     *
     * @param filled the slots that have one, oldest first
     * @param vacated the slots whose pod was evicted lately, oldest first
     */
    List<String> slots(Fleet fleet, Instant now, Set<String> filled, Set<String> vacated);

    PodSpec specFor(String slot);
}
