package dev.taintd.model;

/**
 * A pod's place in its controller.
 *
 * @param slot what its replacement inherits: a daemon's node, or a job's seat
 * @param replacements how many pods were evicted from this slot in a row before it
 */
public record Ownership(Owner owner, String slot, int replacements) {}
