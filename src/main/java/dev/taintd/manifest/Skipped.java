package dev.taintd.manifest;

import org.jspecify.annotations.Nullable;

/** An object that a call passed over, and why. */
record Skipped(String kind, @Nullable String namespace, String name, String reason) {}
