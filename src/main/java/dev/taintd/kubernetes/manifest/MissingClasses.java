package dev.taintd.kubernetes.manifest;

import dev.taintd.admission.PriorityClass;
import dev.taintd.admission.RuntimeClass;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Ref;
import dev.taintd.store.fleet.Fleet;

/**
 * A dump of pods names classes that it does not hold. Their priority, selector, tolerations and overhead are already
 * written into those pods, so the names can go.
 */
public final class MissingClasses {

    private MissingClasses() {}

    public static boolean lacksPriorityClass(Fleet catalog, PodSpec spec) {
        return spec.priorityClassName() != null
                && PriorityClass.find(catalog, spec.priorityClassName()).isEmpty();
    }

    public static PodRequest dropped(Fleet catalog, PodRequest pod) {
        PodSpec spec = pod.spec().with(known -> {
            if (lacksPriorityClass(catalog, pod.spec())) {
                known.priorityClassName = null;
            }
            if (known.runtimeClassName != null
                    && catalog.find(RuntimeClass.KIND, Ref.of(known.runtimeClassName))
                            .isEmpty()) {
                known.runtimeClassName = null;
            }
        });
        return pod.withSpec(spec);
    }
}
