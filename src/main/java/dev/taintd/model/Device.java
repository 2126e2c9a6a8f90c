package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;

public record Device(@JsonUnwrapped DeviceId id, List<HeldTaint> taints) {

    public Device withTaints(List<HeldTaint> newTaints) {
        return new Device(id, newTaints);
    }
}
