package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;

/** What holds a due eviction back. */
@Schema(type = "string")
public enum HeldBy {
    Paused,
    RateLimit,
    Budget
}
