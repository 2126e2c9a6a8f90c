package dev.taintd.kubernetes.api.kinds;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Meta;
import dev.taintd.model.Ownership;
import dev.taintd.model.Phase;
import dev.taintd.model.Pod;
import dev.taintd.model.PodStatus;
import dev.taintd.owner.PodOwner;
import dev.taintd.owner.PodOwners;
import dev.taintd.store.fleet.Fleet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A pod, with what else it takes to show it.
 *
 * @param controller the daemon set or job that made it, while that exists
 */
record PodItem(
        Pod pod, @Nullable String pendingReason, @Nullable Meta controller) {

    static PodItem of(Pod pod, @Nullable String pendingReason, Supplier<Fleet> fleet) {
        Ownership ownership = pod.ownership();
        if (ownership == null) {
            return new PodItem(pod, pendingReason, null);
        }
        return new PodItem(
                pod,
                pendingReason,
                PodOwners.find(fleet.get(), pod.namespace(), ownership.owner())
                        .map(PodOwner::meta)
                        .orElse(null));
    }

    /** Evicted and stopped: Kubernetes would have deleted it, and only the native API keeps its record. */
    static boolean isGone(Pod pod) {
        return pod.status().phase() == Phase.Evicted && !pod.live();
    }

    PodItem withStatus(PodStatus status) {
        return new PodItem(pod.withStatus(status), pendingReason, controller);
    }

    /** As Kubernetes has it, where being evicted changes no phase. */
    String phase() {
        if (pod.status().phase() == Phase.Finished) {
            return "Succeeded";
        }
        return pod.status().nodeName() == null ? "Pending" : "Running";
    }

    String nodeName() {
        return requireNonNullElse(pod.status().nodeName(), "");
    }

    /** The spec that it was given as, or else that of its controller's template. */
    ObjectNode givenSpec() {
        return pod.meta().manifest() == null && controller != null
                ? Given.of(controller).withObject("/spec/template/spec")
                : Given.of(pod.meta()).withObjectProperty("spec");
    }
}
