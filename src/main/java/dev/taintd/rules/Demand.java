package dev.taintd.rules;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.taintd.model.Allocation;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Pod;
import java.util.List;
import java.util.Map;

/** What one pod takes up on its node. */
public record Demand(
        Map<String, Long> amounts,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int priority,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<DeviceId> devices) {

    public static Demand of(Pod pod) {
        return new Demand(
                pod.spec().amounts(),
                pod.spec().rank(),
                pod.status().devices().stream().map(Allocation::device).toList());
    }
}
