package dev.taintd.kubernetes.translation;

import org.jspecify.annotations.Nullable;

/**
 * @param gangSize null if its pods are placed one by one
 * @param disruptedWhole whether one pod's eviction takes the others along, which Kubernetes does only when asked
 */
public record PodGroup(@Nullable Integer gangSize, boolean disruptedWhole) {}
