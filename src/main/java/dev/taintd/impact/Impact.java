package dev.taintd.impact;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.taintd.access.Caller;
import dev.taintd.model.Countdown;
import dev.taintd.model.DeviceId;
import dev.taintd.model.HeldBack;
import dev.taintd.model.HeldBy;
import dev.taintd.model.Pod;
import dev.taintd.model.Taint;
import dev.taintd.model.Times;
import dev.taintd.placement.Relocation;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

@Schema(description = "What a write will do to the running pods, if nothing else changes.")
public record Impact(
        @Schema(description = "The nodes that it changes.") List<String> nodes,

        @Schema(
                description =
                        "The pods that it evicts, or whose deadline it creates, brings forward or makes real; soonest first.")
        List<Affected> evictions,

        @Schema(description = "The pods whose countdown it cancels.")
        List<Affected> spared,

        @Schema(description = "The pods that tolerate it for ever.")
        List<Affected> staying,

        @Schema(description = "How many more pods it evicts, which the caller may not see. The guards count them.")
        int hidden,

        @Schema(description = "What the removals of a taint change leave in place.")
        List<StillHeld> stillHeld,

        @Schema(
                description =
                        "Stands for the nodes, the victims and their grace. Send it as `expect` to confirm a preview.")
        String digest) {
    @Schema(name = "AffectedPod")
    public record Affected(
            String namespace,
            String name,
            String uid,
            String nodeName,
            @Nullable Long evictAfterSeconds,
            @Nullable Instant evictAt,
            @Nullable Taint taint,
            @Nullable DeviceId device,

            @Schema(description = "Set when the pod goes because a member of this group does.") @Nullable
            String group,

            @Schema(description = "The pause or a budget will hold it past its deadline.") @Nullable
            HeldBy heldBy,

            @Schema(description = "The budget that will hold it.") @Nullable
            String budget,

            @Schema(description = "When it goes regardless of that budget.") @Nullable
            Instant forcedAt,

            @Schema(description = "Its taint expires before its deadline, unless it is renewed.")
            @JsonInclude(JsonInclude.Include.NON_DEFAULT)
            boolean lapsesFirst,

            @Schema(description = "With `relocate`: the node that a replacement would get.") @Nullable
            String movesTo,

            @Schema(description = "With `relocate`: why no node would take a replacement.") @Nullable
            String stranded) {
        static Affected of(Pod pod) {
            return new Affected(
                    pod.namespace(),
                    pod.name(),
                    pod.uid(),
                    requireNonNull(pod.status().nodeName()),
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    false,
                    null,
                    null);
        }

        static Affected of(Victim victim, @Nullable HeldBack held, Relocation.Landing landing, Instant now) {
            Pod pod = victim.pod();
            Countdown cause = victim.cause();
            return new Affected(
                    pod.namespace(),
                    pod.name(),
                    pod.uid(),
                    requireNonNull(pod.status().nodeName()),
                    Times.secondsUntil(victim.evictAt(), now),
                    victim.evictAt(),
                    cause == null ? null : cause.taint(),
                    cause == null ? null : cause.device(),
                    victim.isTakenAlong() ? pod.spec().group() : null,
                    held == null ? null : held.by(),
                    held == null ? null : held.budget(),
                    held == null ? null : held.forcedAt(),
                    victim.lapsesFirst(),
                    landing.node(),
                    landing.stranded());
        }
    }

    public record StillHeld(String nodeName, Taint taint, List<String> holders) {}

    public boolean touchesPods() {
        return hidden > 0 || !evictions.isEmpty() || !spared.isEmpty() || !staying.isEmpty();
    }

    public long countStranded() {
        return evictions.stream().filter(pod -> pod.stranded() != null).count();
    }

    public Impact withStillHeld(List<StillHeld> left) {
        return new Impact(nodes, evictions, spared, staying, hidden, left, digest);
    }

    public Impact visibleTo(Caller caller) {
        if (caller.readsFleet() && caller.namespaces().isEmpty()) {
            return this;
        }
        UnaryOperator<List<Affected>> visible = pods -> pods.stream()
                .filter(pod -> caller.readsFleet() && caller.sees(pod.namespace()))
                .toList();
        List<Affected> seen = visible.apply(evictions);
        return new Impact(
                nodes,
                seen,
                visible.apply(spared),
                visible.apply(staying),
                evictions.size() - seen.size(),
                stillHeld,
                digest);
    }
}
