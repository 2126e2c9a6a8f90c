package dev.taintd.kubernetes.translation;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.admission.Namespace;
import dev.taintd.admission.PriorityClass;
import dev.taintd.admission.RuntimeClass;
import dev.taintd.budget.DisruptionBudget;
import dev.taintd.budget.Share;
import dev.taintd.model.LabelSelector;
import dev.taintd.model.Meta;
import dev.taintd.model.PreemptionPolicy;
import dev.taintd.model.Syntax;
import dev.taintd.model.Toleration;
import dev.taintd.taintrule.DeviceTaintRule;
import dev.taintd.taintrule.DeviceTaintRuleService;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.SelectorInput;
import dev.taintd.web.input.TaintInput;
import java.util.List;

/** Reads the kinds that set the terms for pods: namespaces, classes, budgets and rules. */
record PolicyTranslator(Legacy legacy, Remarks remarks) {

    Namespace namespace(Input in) {
        Metadata metadata = new Metadata(in);
        Meta meta = metadata.clusterScoped();
        if (Syntax.NAME.accepts(meta.name())) {
            in.get("metadata").get("name").text(Syntax.NAMESPACE);
        }
        return new Namespace(
                meta,
                annotated(metadata, Translator.DEFAULT_TOLERATIONS),
                annotated(metadata, Translator.ALLOWED_TOLERATIONS),
                null);
    }

    RuntimeClass runtimeClass(Input in) {
        // In v1alpha1 the fields stood under "spec".
        Input fields = in.json().has("spec") ? in.get("spec") : in;
        Input scheduling = fields.get("scheduling");
        return new RuntimeClass(
                new Metadata(in).clusterScoped(),
                MetaInput.labels(scheduling.get("nodeSelector")),
                legacy.keys(TaintInput.NODE.tolerations(scheduling.get("tolerations")), remarks),
                MetaInput.quantities(fields.get("overhead").get("podFixed")));
    }

    PriorityClass priorityClass(Input in) {
        return new PriorityClass(
                new Metadata(in).clusterScoped(),
                requireNonNullElse(in.get("value").integer(Integer.MIN_VALUE, Integer.MAX_VALUE), 0),
                requireNonNullElse(
                        in.get("preemptionPolicy").oneOf(List.of(PreemptionPolicy.values())),
                        PreemptionPolicy.PreemptLowerPriority),
                in.get("globalDefault").flag(false));
    }

    /** A budget from a cluster's dump knows how many pods to expect. */
    DisruptionBudget budget(Input in, String defaultNamespace) {
        Input spec = in.get("spec");
        Input minAvailable = spec.get("minAvailable");
        Input maxUnavailable = spec.get("maxUnavailable");
        LabelSelector selector = SelectorInput.labelSelector(spec.get("selector"));
        // Before policy/v1 an empty selector picked no pod; since then it picks all.
        boolean picksNone = selector != null
                && selector.requirements().isEmpty()
                && in.get("apiVersion").text().equals("policy/v1beta1");
        Integer expected = in.get("status").get("expectedPods").integer(0, Integer.MAX_VALUE);
        // Kubernetes takes a budget without a limit, and then lets none of its pods go.
        boolean neither = !minAvailable.present() && !maxUnavailable.present();
        DisruptionBudget budget = new DisruptionBudget(
                new Metadata(in).namespaced(defaultNamespace),
                picksNone ? null : selector,
                Share.read(minAvailable),
                neither ? new Share(0, false) : Share.read(maxUnavailable),
                expected == null || expected == 0 ? null : expected,
                spec.get("unhealthyPodEvictionPolicy")
                        .oneOf(List.of(DisruptionBudget.UnhealthyPodEvictionPolicy.values())),
                null,
                null);
        if (minAvailable.present() && maxUnavailable.present()) {
            minAvailable.fault("a budget may not have both minAvailable and maxUnavailable");
        }
        return budget;
    }

    /** The class and CEL selectors of v1alpha3 are refused as unknown: passing over one would widen the rule. */
    DeviceTaintRule deviceTaintRule(Input in) {
        Input spec = in.get("spec");
        return new DeviceTaintRule(
                new Metadata(in).clusterScoped(),
                DeviceTaintRuleService.selector(spec.get("deviceSelector")),
                new DeviceTranslator(remarks).taint(spec.get("taint")),
                null,
                null);
    }

    private List<Toleration> annotated(Metadata metadata, String annotation) {
        return legacy.keys(
                Metadata.listInAnnotation(metadata.annotations(), annotation, TaintInput.NODE::tolerations), remarks);
    }
}
