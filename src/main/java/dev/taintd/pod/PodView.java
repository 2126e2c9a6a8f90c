package dev.taintd.pod;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Pod;
import dev.taintd.model.Warning;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "Pod",
        description = "Something that runs, or waits to run, on a node.",
        requiredProperties = {"name", "namespace", "uid", "version"})
public record PodView(
        @JsonUnwrapped Pod pod,

        @Schema(description = "Why it fits nowhere.") @Nullable
        String pendingReason,

        List<Warning> warnings) {}
