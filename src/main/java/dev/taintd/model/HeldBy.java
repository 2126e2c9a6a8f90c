package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;

/** What holds a due eviction back. */
@Schema(type = "string")
public enum HeldBy {
    Paused,
    RateLimit,
    Budget,
    /** No brake: the pod is mirrored, and its source has to end it. */
    Source
}
