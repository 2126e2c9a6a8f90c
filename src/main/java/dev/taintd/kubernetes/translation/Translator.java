package dev.taintd.kubernetes.translation;

import dev.taintd.admission.Namespace;
import dev.taintd.admission.PriorityClass;
import dev.taintd.admission.RuntimeClass;
import dev.taintd.budget.DisruptionBudget;
import dev.taintd.model.Meta;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Quantity;
import dev.taintd.taintrule.DeviceTaintRule;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.NodeInput;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Translates one Kubernetes object at a time. Fields that do not bear on placement are passed over. Each method
 * throws a {@link dev.taintd.problem.ProblemException} with every fault of the object; none looks at {@code kind}.
 *
 * @param defaultNamespace for objects that name none
 */
public record Translator(String defaultNamespace, Legacy legacy) {

    public static final String DEFAULT_TOLERATIONS = "scheduler.alpha.kubernetes.io/defaultTolerations";
    public static final String ALLOWED_TOLERATIONS = "scheduler.alpha.kubernetes.io/tolerationsWhitelist";

    /** A Node says nothing of devices or heartbeats: an update should keep the stored ones. */
    public Translated<NodeRequest> node(JsonNode object) {
        return translate(object, (in, remarks) -> {
            Metadata metadata = new Metadata(in);
            Meta meta = metadata.clusterScoped();
            Input spec = in.get("spec");
            Input status = in.get("status");
            Map<String, Quantity> allocatable = MetaInput.quantities(status.get("allocatable"));
            return new NodeRequest(
                    Meta.of(meta.ref(), meta.labels(), legacy.remaining(meta.annotations())),
                    spec.get("unschedulable").flag(false),
                    allocatable.isEmpty() ? MetaInput.quantities(status.get("capacity")) : allocatable,
                    legacy.taints(spec.get("taints"), metadata.annotations(), remarks),
                    List.of(),
                    null,
                    bootId(status),
                    status.get("addresses").present()
                            ? NodeInput.addresses(status.get("addresses"), entry -> entry.get("address"))
                            : null);
        });
    }

    /** A new boot counts once the node is Ready. The taints of one that is not come a moment later than its boot id. */
    private static @Nullable String bootId(Input status) {
        String bootId = status.get("nodeInfo").get("bootID").optionalText(NodeInput.MAX_BOOT_ID_LENGTH);
        return bootId == null
                        || bootId.isEmpty()
                        || !StatusConditions.isTrue(status.json(), "Ready").orElse(true)
                ? null
                : bootId;
    }

    public Translated<PodObject> pod(JsonNode object) {
        return translate(object, (in, remarks) -> new PodTranslator(legacy, remarks).pod(in, defaultNamespace));
    }

    public Translated<Namespace> namespace(JsonNode object) {
        return translate(object, (in, remarks) -> new PolicyTranslator(legacy, remarks).namespace(in));
    }

    public Translated<RuntimeClass> runtimeClass(JsonNode object) {
        return translate(object, (in, remarks) -> new PolicyTranslator(legacy, remarks).runtimeClass(in));
    }

    public Translated<PriorityClass> priorityClass(JsonNode object) {
        return translate(object, (in, remarks) -> new PolicyTranslator(legacy, remarks).priorityClass(in));
    }

    public Translated<DisruptionBudget> budget(JsonNode object) {
        return translate(object, (in, remarks) -> new PolicyTranslator(legacy, remarks).budget(in, defaultNamespace));
    }

    public Translated<DeviceTaintRule> deviceTaintRule(JsonNode object) {
        return translate(object, (in, remarks) -> new PolicyTranslator(legacy, remarks).deviceTaintRule(in));
    }

    public Translated<Workload> daemonSet(JsonNode object) {
        return workload(object, WorkloadTranslator::daemonSet);
    }

    /** A Deployment, ReplicaSet or StatefulSet. */
    public Translated<Workload> replicated(JsonNode object) {
        return workload(object, WorkloadTranslator::replicated);
    }

    public Translated<Workload> replicationController(JsonNode object) {
        return workload(object, WorkloadTranslator::replicationController);
    }

    public Translated<Workload> job(JsonNode object) {
        return workload(object, WorkloadTranslator::job);
    }

    public Translated<Workload> cronJob(JsonNode object) {
        return workload(object, WorkloadTranslator::cronJob);
    }

    public Translated<Workload> embedded(JsonNode object, Embedded place) {
        Slips.refuse(object.at(place.pointer()), place.bare() ? Shapes.POD_SPEC : Shapes.POD_TEMPLATE, place.pointer());
        return workload(object, (workloads, in) -> workloads.embedded(in, place));
    }

    public Translated<PodGroup> podGroup(JsonNode object) {
        return translate(
                object,
                (in, remarks) -> new PodGroup(
                        in.get("spec")
                                .get("schedulingPolicy")
                                .get("gang")
                                .get("minCount")
                                .integer(1, Integer.MAX_VALUE),
                        isDisruptedWhole(in.json().at("/spec/disruptionMode"))));
    }

    /** In the alpha versions the mode is a word. */
    private static boolean isDisruptedWhole(JsonNode mode) {
        return mode.has("all") || Set.of("PodGroup", "All").contains(mode.stringValue(""));
    }

    public Translated<DeviceClass> deviceClass(JsonNode object) {
        return translate(object, (in, remarks) -> new DeviceTranslator(remarks).deviceClass(in));
    }

    public Translated<Slice> slice(JsonNode object) {
        return translate(object, (in, remarks) -> new DeviceTranslator(remarks).slice(in));
    }

    public Translated<Claim> claim(JsonNode object) {
        return translate(
                object, (in, remarks) -> new DeviceTranslator(remarks).claim(in, in.get("spec"), defaultNamespace));
    }

    public Translated<Claim> claimTemplate(JsonNode object) {
        return translate(
                object,
                (in, remarks) ->
                        new DeviceTranslator(remarks).claim(in, in.get("spec").get("spec"), defaultNamespace));
    }

    private Translated<Workload> workload(JsonNode object, BiFunction<WorkloadTranslator, Input, Workload> reader) {
        return translate(
                object, (in, remarks) -> reader.apply(new WorkloadTranslator(defaultNamespace, legacy, remarks), in));
    }

    private static <T> Translated<T> translate(JsonNode object, BiFunction<Input, Remarks, T> reader) {
        Remarks remarks = new Remarks();
        return remarks.about(Input.read(object, in -> reader.apply(in, remarks)));
    }
}
