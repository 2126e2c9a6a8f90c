package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Caller;
import dev.taintd.model.Countdown;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Pod;
import dev.taintd.model.Taint;
import dev.taintd.model.Times;
import dev.taintd.problem.ProblemType;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

@Schema(description = "What a change of taints does to the running pods.")
public record Impact(
        @Schema(description = "The nodes that it changes.") List<String> nodes,

        @Schema(description = "The pods whose deadline it creates or brings forward, soonest first.")
        List<Affected> evictions,

        @Schema(description = "The pods whose countdown it cancels.")
        List<Affected> spared,

        @Schema(description = "The pods that tolerate it for ever.")
        List<Affected> staying,

        @Schema(description = "How many more pods it evicts, which the caller may not see.")
        int hidden) {

    @Schema(name = "AffectedPod")
    public record Affected(
            String namespace,
            String name,
            String nodeName,
            @Nullable Long evictAfterSeconds,
            @Nullable Instant evictAt,
            @Nullable Taint taint,
            @Nullable DeviceId device,

            @Schema(description = "Set when the pod goes because a member of this group does.") @Nullable
            String group) {

        static Affected of(Pod pod) {
            return new Affected(
                    pod.namespace(), pod.name(), requireNonNull(pod.status().nodeName()), null, null, null, null, null);
        }

        static Affected evicted(Pod pod, Countdown cause, Instant now) {
            Instant deadline = requireNonNull(cause.evictAt());
            String group = pod.status().countdowns().contains(cause)
                    ? null
                    : pod.spec().group();
            return new Affected(
                    pod.namespace(),
                    pod.name(),
                    requireNonNull(pod.status().nodeName()),
                    Times.secondsUntil(deadline, now),
                    deadline,
                    cause.taint(),
                    cause.device(),
                    group);
        }
    }

    /** @throws Problem if it evicts more, counting pods that the caller cannot see */
    public void requireAtMost(@Nullable Long maxEvictions, Caller caller) {
        if (maxEvictions != null && evictions.size() > maxEvictions) {
            throw ProblemType.TOO_MANY_EVICTIONS
                    .because("the change would evict %d pods, and maxEvictions is %d"
                            .formatted(evictions.size(), maxEvictions))
                    .with("impact", visibleTo(caller));
        }
    }

    public Impact visibleTo(Caller caller) {
        UnaryOperator<List<Affected>> visible = pods -> pods.stream()
                .filter(pod -> caller.readsFleet() && caller.sees(pod.namespace()))
                .toList();
        List<Affected> seen = visible.apply(evictions);
        return new Impact(nodes, seen, visible.apply(spared), visible.apply(staying), evictions.size() - seen.size());
    }
}
