package dev.taintd.kubernetes.manifest;

import org.jspecify.annotations.Nullable;

/** An object that a call passed over, and why. */
public record Skipped(String kind, @Nullable String namespace, String name, String reason) {}
