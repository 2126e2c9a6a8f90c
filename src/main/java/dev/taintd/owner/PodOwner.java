package dev.taintd.owner;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Meta;
import dev.taintd.model.Owner;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodTemplate;
import dev.taintd.rules.Judge;
import dev.taintd.store.fleet.Fleet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A resource that owns pods. It keeps one pod in each of its slots. */
public interface PodOwner {
    Meta meta();

    PodTemplate template();

    Owner owner();

    default String namespace() {
        return requireNonNull(meta().namespace());
    }

    /** What its pods ask for, before admission and whatever their slot. */
    PodSpec spec();

    PodSpec specFor(String slot);

    /** Whether the other wants the same pods, however far each has come. */
    boolean wantsSameAs(PodOwner other);

    /**
     * How many pods it means to run, which disruption budgets count from.
     *
     * @param admitted judges its pods as admission leaves them
     */
    int replicas(Fleet fleet, Supplier<Judge> admitted);

    /**
     * The slots that should keep or get a pod.
     *
     * @param filled the slots that have one, oldest first
     * @param vacated the slots whose pod was evicted lately, oldest first
     */
    List<String> slots(Fleet fleet, Supplier<Judge> admitted, Set<String> filled, Set<String> vacated);
}
