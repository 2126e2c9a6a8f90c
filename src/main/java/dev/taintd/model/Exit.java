package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(description = "How a pod's process ended, in its platform's words.")
public record Exit(@Nullable Integer exitCode, @Nullable String reason) {
    public static final Exit UNKNOWN = new Exit(null, null);
}
