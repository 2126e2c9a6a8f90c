package dev.taintd.kubernetes.translation;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Constraint;
import dev.taintd.model.LabelSelector;
import dev.taintd.model.Meta;
import dev.taintd.model.PodTemplate;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.SelectorInput;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.MissingNode;

/** Reads the kinds that make pods from a template. */
record WorkloadTranslator(String defaultNamespace, Legacy legacy, Remarks remarks) {

    /** A Deployment, ReplicaSet or StatefulSet. */
    Workload replicated(Input in) {
        Input spec = in.get("spec");
        if (!spec.json().path("volumeClaimTemplates").isEmpty()) {
            Unevaluated.remark(Constraint.PersistentVolumes, remarks);
        }
        return workload(in, spec, count(spec.get("replicas"), 1), selector(spec), false);
    }

    /** Its selector is a plain map of labels. */
    Workload replicationController(Input in) {
        Input spec = in.get("spec");
        Map<String, String> labels = MetaInput.labels(spec.get("selector"));
        return workload(in, spec, count(spec.get("replicas"), 1), matching(labels), false);
    }

    Workload daemonSet(Input in) {
        Input spec = in.get("spec");
        return workload(in, spec, 1, selector(spec), false);
    }

    Workload job(Input in) {
        return batch(in, in.get("spec"));
    }

    Workload cronJob(Input in) {
        return batch(in, in.get("spec").get("jobTemplate").get("spec"));
    }

    private Workload batch(Input in, Input spec) {
        int atOnce = Math.min(count(spec.get("parallelism"), 1), count(spec.get("completions"), Integer.MAX_VALUE));
        return workload(in, spec, atOnce, selector(spec), spec.get("suspend").flag(false));
    }

    private Workload workload(Input in, Input spec, int replicas, @Nullable LabelSelector selector, boolean suspend) {
        Meta meta = new Metadata(in).namespaced(defaultNamespace);
        Input templateField = spec.get("template").required();
        PodTemplate template = new PodTranslator(legacy, remarks).template(templateField, templateField.get("spec"));
        return new Workload(
                meta,
                template,
                PodTranslator.references(templateField.get("spec"), MissingNode.getInstance()),
                replicas,
                selector,
                suspend);
    }

    /** Its running pods are taken to be those with the template's labels. */
    Workload embedded(Input in, Embedded place) {
        if (place.caveat() != null) {
            remarks.notEvaluated(place.caveat());
        }
        Input field = in.follow(place.pointer());
        Input spec = place.bare() ? field : field.get("spec");
        PodTemplate template = new PodTranslator(legacy, remarks).template(field, spec);
        return new Workload(
                new Metadata(in).namespaced(defaultNamespace),
                template,
                PodTranslator.references(spec, MissingNode.getInstance()),
                place.replicas(),
                matching(template.labels()),
                false);
    }

    private static @Nullable LabelSelector selector(Input spec) {
        return SelectorInput.labelSelector(spec.get("selector"));
    }

    private static @Nullable LabelSelector matching(Map<String, String> labels) {
        return labels.isEmpty() ? null : new LabelSelector(labels, List.of());
    }

    private static int count(Input in, int otherwise) {
        return requireNonNullElse(in.integer(0, Integer.MAX_VALUE), otherwise);
    }
}
