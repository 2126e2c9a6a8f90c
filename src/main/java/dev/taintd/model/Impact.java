package dev.taintd.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(description = "What a write will do to the running pods, if nothing else changes.")
public record Impact(
        @Schema(description = "The nodes that it changes.") List<String> nodes,

        @Schema(
                description =
                        "The pods that it makes go sooner or more surely, also by taking away what holds them; soonest first.")
        List<Affected> evictions,

        @Schema(description = "The pods that still go, but later. The guards do not count them.")
        List<Affected> postponed,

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
                        "The holds whose start, time to live or budget time it changes, as they were. A plain renewal is none.")
        List<ReplacedHold> replacedHolds,

        @Schema(description = "What the forecast could not weigh, and tolerations that look like slips.")
        List<Warning> warnings,

        @Schema(
                description =
                        "Stands for the nodes, the victims, their grace, what holds them and the replaced holds. Send it as `expect` to confirm a preview.")
        String digest) {

    public static final String ONLY_IN_ANSWERS =
            "Only in the answer to a write that touches a pod, or with `impact=true`.";

    /** For a write that touches no pod, and whose caller has not asked for its impact. It is never shown. */
    public static final Impact NONE =
            new Impact(List.of(), List.of(), List.of(), List.of(), List.of(), 0, List.of(), List.of(), List.of(), "");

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

        /** For a pod that does not go. */
        public static Affected of(Pod pod) {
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
    }

    public record StillHeld(String nodeName, Taint taint, List<String> holders) {}

    /** @param taint with the hold's former value */
    public record ReplacedHold(
            String nodeName,
            @Nullable DeviceId device,
            Taint taint,
            String holder,
            @JsonUnwrapped HoldTerms terms,
            @Nullable Instant expiresAt) {}

    /** Whether it touches no pod, not even by way of a standing drain, and replaces no hold. */
    @JsonIgnore
    public boolean isEmpty() {
        return hidden == 0
                && warnings.stream().noneMatch(warning -> warning.code() == Warning.Code.JoinsDrain)
                && Stream.of(evictions, postponed, spared, staying, replacedHolds)
                        .allMatch(List::isEmpty);
    }

    public long countStranded() {
        return evictions.stream().filter(pod -> pod.stranded() != null).count();
    }

    public Impact withStillHeld(List<StillHeld> left) {
        return new Impact(nodes, evictions, postponed, spared, staying, hidden, left, replacedHolds, warnings, digest);
    }

    public Impact showingOnly(Predicate<Affected> visible) {
        UnaryOperator<List<Affected>> shown =
                pods -> pods.stream().filter(visible).toList();
        List<Affected> seen = shown.apply(evictions);
        return new Impact(
                nodes,
                seen,
                shown.apply(postponed),
                shown.apply(spared),
                shown.apply(staying),
                evictions.size() - seen.size(),
                stillHeld,
                replacedHolds,
                warnings,
                digest);
    }
}
