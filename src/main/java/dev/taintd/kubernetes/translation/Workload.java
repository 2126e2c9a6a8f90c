package dev.taintd.kubernetes.translation;

import dev.taintd.model.LabelSelector;
import dev.taintd.model.Meta;
import dev.taintd.model.PodTemplate;
import org.jspecify.annotations.Nullable;

/**
 * A Kubernetes object that makes pods from a template.
 *
 * @param replicas how many of its pods run at once; 1 for a DaemonSet
 * @param selector picks the pods that it runs already
 */
public record Workload(
        Meta meta,
        PodTemplate template,
        References references,
        int replicas,
        @Nullable LabelSelector selector,
        boolean suspend) {

    /** With a template in which the claims have been looked up. */
    public Workload with(PodTemplate claiming) {
        return new Workload(meta, claiming, References.NONE, replicas, selector, suspend);
    }
}
