package dev.taintd.model;

public enum PreemptionPolicy {
    PreemptLowerPriority,
    Never
}
