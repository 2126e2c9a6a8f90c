package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;

@Schema(
        description = "NoSchedule keeps new pods off, PreferNoSchedule tries to, and NoExecute also evicts. None, for "
                + "devices alone, only informs.")
public enum Effect {
    NoSchedule,
    PreferNoSchedule,
    NoExecute,
    /** Only informs. Devices alone may carry it. */
    None;

    public boolean blocksPlacement() {
        return this == NoSchedule || this == NoExecute;
    }
}
