package dev.taintd.model;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.READ_ONLY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a pod asks for. It holds nothing that tells one pod from another, so equal pods share one instance.
 *
 * @param overhead set by admission from the runtime class, and counted on top of the requests
 * @param priority null until admission has settled it
 */
public record PodSpec(
        List<Toleration> tolerations,

        @Schema(description = "Which of `tolerations` admission added.", accessMode = READ_ONLY)
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<AddedToleration> addedTolerations,

        Map<String, String> nodeSelector,
        @Nullable NodeAffinity nodeAffinity,

        @Schema(description = "Quantities such as `500m` or `64Gi`.")
        Map<String, Quantity> requests,

        @Schema(accessMode = READ_ONLY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        Map<String, Quantity> overhead,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<DeviceClaim> deviceClaims,
        @Nullable Integer priority,
        @Nullable String priorityClassName,
        @Nullable PreemptionPolicy preemptionPolicy,
        @Nullable String runtimeClassName,

        @Schema(description = "With any but `default-scheduler`, the pod waits for a binding.") @Nullable
        String schedulerName,

        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean hostNetwork,

        @Schema(description = "Pods of a namespace that name the same group are evicted together.") @Nullable
        String group,

        @Schema(description = "Pending members of the group are bound only when this many can be Bound at once.")
        @Nullable
        Integer groupSize,

        @Schema(description = "It is placed with its group, and evicted without it.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean evictedAlone,

        @Schema(description = "Keeps the pod off nodes whose taints or windows would end it sooner.") @Nullable
        Long expectedRunSeconds,

        @Schema(description = "Once evicted it keeps its name, capacity and devices until `finish`, or for this long.")
        long stopTimeoutSeconds,

        @Schema(
                description =
                        "It belongs to its node, as a daemon set's or a static pod does, and so stays through a drain.",
                accessMode = READ_ONLY)
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean daemon,

        @Schema(
                description = "It is a copy of a cluster's pod. Only that cluster places or ends it.",
                accessMode = READ_ONLY)
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean mirrored,

        @Schema(description = "What else limits where it may run. taintd does not weigh these, and a preview says so.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Constraint> notEvaluated) {

    public static final String DEFAULT_SCHEDULER = "default-scheduler";
    /** A whole group is placed in one turn. */
    public static final int MAX_GROUP_SIZE = 2048;

    public static final PodSpec EMPTY = new Builder().build();

    /** Those that its author wrote. */
    public List<Toleration> ownTolerations() {
        Set<Integer> added =
                addedTolerations.stream().map(AddedToleration::index).collect(Collectors.toSet());
        return IntStream.range(0, tolerations.size())
                .filter(index -> !added.contains(index))
                .mapToObj(tolerations::get)
                .toList();
    }

    public int rank() {
        return requireNonNullElse(priority, 0);
    }

    public boolean usesDefaultScheduler() {
        return schedulerName == null || schedulerName.equals(DEFAULT_SCHEDULER);
    }

    /** Requests and overhead together, in the scheduler's whole numbers. */
    public Map<String, Long> amounts() {
        Map<String, Quantity> total = new TreeMap<>(requests);
        overhead.forEach((resource, quantity) -> total.merge(resource, quantity, Quantity::plus));
        Map<String, Long> amounts = new LinkedHashMap<>();
        total.forEach((resource, quantity) -> amounts.put(resource, quantity.amountOf(resource)));
        return amounts;
    }

    /** A copy with the fields that the edit sets. */
    public PodSpec with(Consumer<Builder> edit) {
        Builder copy = new Builder();
        copy.tolerations = tolerations;
        copy.addedTolerations = addedTolerations;
        copy.nodeSelector = nodeSelector;
        copy.nodeAffinity = nodeAffinity;
        copy.requests = requests;
        copy.overhead = overhead;
        copy.deviceClaims = deviceClaims;
        copy.priority = priority;
        copy.priorityClassName = priorityClassName;
        copy.preemptionPolicy = preemptionPolicy;
        copy.runtimeClassName = runtimeClassName;
        copy.schedulerName = schedulerName;
        copy.hostNetwork = hostNetwork;
        copy.group = group;
        copy.groupSize = groupSize;
        copy.evictedAlone = evictedAlone;
        copy.expectedRunSeconds = expectedRunSeconds;
        copy.stopTimeoutSeconds = stopTimeoutSeconds;
        copy.daemon = daemon;
        copy.mirrored = mirrored;
        copy.notEvaluated = notEvaluated;
        edit.accept(copy);
        return copy.build();
    }

    public static final class Builder {
        public List<Toleration> tolerations = List.of();
        public List<AddedToleration> addedTolerations = List.of();
        public Map<String, String> nodeSelector = Map.of();
        public @Nullable NodeAffinity nodeAffinity;
        public Map<String, Quantity> requests = Map.of();
        public Map<String, Quantity> overhead = Map.of();
        public List<DeviceClaim> deviceClaims = List.of();
        public @Nullable Integer priority;
        public @Nullable String priorityClassName;
        public @Nullable PreemptionPolicy preemptionPolicy;
        public @Nullable String runtimeClassName;
        public @Nullable String schedulerName;
        public boolean hostNetwork;
        public @Nullable String group;
        public @Nullable Integer groupSize;
        public boolean evictedAlone;
        public @Nullable Long expectedRunSeconds;
        public long stopTimeoutSeconds;
        public boolean daemon;
        public boolean mirrored;
        public List<Constraint> notEvaluated = List.of();

        private Builder() {}

        private PodSpec build() {
            return new PodSpec(
                    tolerations,
                    addedTolerations,
                    nodeSelector,
                    nodeAffinity,
                    requests,
                    overhead,
                    deviceClaims,
                    priority,
                    priorityClassName,
                    preemptionPolicy,
                    runtimeClassName,
                    schedulerName,
                    hostNetwork,
                    group,
                    groupSize,
                    evictedAlone,
                    expectedRunSeconds,
                    stopTimeoutSeconds,
                    daemon,
                    mirrored,
                    notEvaluated);
        }
    }
}
