package dev.taintd.model;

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
