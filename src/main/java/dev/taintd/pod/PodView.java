package dev.taintd.pod;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.eviction.Brakes;
import dev.taintd.model.Pod;
import dev.taintd.model.Warning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pod as the API shows it, with what is worked out on reading.
 *
 * @param heldBy what holds its eviction back, once it is due
 */
public record PodView(
        @JsonUnwrapped Pod pod,
        @Nullable String pendingReason,
        Brakes.@Nullable HeldBy heldBy,
        List<Warning> warnings) {}
