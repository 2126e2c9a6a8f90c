package dev.taintd.model;

public enum Phase {
    Pending,
    Bound,
    Evicted,
    Finished
}
