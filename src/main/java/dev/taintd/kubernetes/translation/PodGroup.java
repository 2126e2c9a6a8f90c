package dev.taintd.kubernetes.translation;

import org.jspecify.annotations.Nullable;

/** @param gangSize null if its pods are placed one by one */
public record PodGroup(@Nullable Integer gangSize) {}
