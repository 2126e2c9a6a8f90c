package dev.taintd.rules;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.taintd.model.Allocation;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import java.util.List;
import java.util.Map;

/**
 * What one pod takes up on its node.
 *
 * @param grouped it is a member of a group, and no daemon
 */
public record Demand(
        Map<String, Long> amounts,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int priority,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<DeviceId> devices,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean daemon,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean grouped) {

    public static Demand of(Pod pod) {
        return of(pod.spec()).holding(pod.status().devices());
    }

    public static Demand of(PodSpec spec) {
        return new Demand(
                spec.amounts(), spec.rank(), List.of(), spec.daemon(), spec.group() != null && !spec.daemon());
    }

    public Demand holding(List<Allocation> held) {
        return new Demand(
                amounts, priority, held.stream().map(Allocation::device).toList(), daemon, grouped);
    }
}
