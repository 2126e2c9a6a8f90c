package dev.taintd.drain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.taintd.budget.Share;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.model.Selector;
import dev.taintd.model.Syntax;
import dev.taintd.model.Times;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.NodeInput;
import dev.taintd.web.input.SelectorInput;
import dev.taintd.web.input.TaintInput;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an operator asks of a drain. */
record DrainSpec(
        @Schema(description = "Exactly one of this and `nodeNames` picks the nodes, when a round begins.") @Nullable
        Selector labelSelector,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @ArraySchema(minItems = 1)
        List<String> nodeNames,

        @Schema(description = "Of its taints; by default `maintenance`. A pod's toleration of it is that pod's notice.")
        String key,

        @Nullable String reason,

        @Schema(
                description =
                        "How many of its nodes may be in hand, and how many may be out before it waits: a number, by default 1, or a percentage rounded up.")
        Share maxUnavailable,

        @Schema(
                description =
                        "A node with a `NoSchedule` or `NoExecute` taint of one of these keys counts as out, however old it is.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<String> outKeys,

        @Schema(
                description =
                        "The nodes in hand at one time share this label's value. A node without it is taken alone.")
        @Nullable
        String domainLabel,

        @Schema(description = "How long budgets may hold an eviction back; by default for ever.") @Nullable
        Long forceAfterSeconds,

        @Schema(description = "Take a node although its pods fit nowhere else.")
        boolean allowStranded,

        @Schema(description = "A new `bootId` completes a Drained node, once it is in service again.")
        boolean completeOnReboot,

        @Schema(description = "A node that is Drained for longer is Failed.") @Nullable
        Long timeoutSeconds,

        @Schema(
                description =
                        "More Failed nodes than this halt the drain. By default 0, and no limit with a `trigger`.")
        @Nullable
        Integer maxFailed,

        @Schema(description = "A node that is begun takes no new pod, and its pods get this long to end by themselves.")
        long letFinishSeconds,

        @Schema(description = "A Done node counts as out for this long.")
        long soakSeconds,

        @Nullable Trigger trigger,
        @Nullable VerifySpec verify,
        @Nullable RepairLimit maxRepairs,

        @Schema(description = "Nodes are begun only inside one of these; without any, always.")
        List<Window> windows,

        @Schema(description = "Once Done, begin again at the next window.")
        boolean repeat,

        @Schema(description = "No further node is begun.") boolean paused) {

    private static final int MAX_WINDOWS = 32;
    private static final int MAX_OUT_KEYS = 64;

    /** Room is weighed this long before the pods' time to finish is up, so that their deadlines can stand. */
    private static final Duration WEIGHED_AHEAD = Duration.ofSeconds(5);

    /** Whether a drain with these settings could begin a node that it could not with the earlier ones. */
    boolean mayBeginMoreThan(DrainSpec earlier) {
        return letFinishSeconds < earlier.letFinishSeconds
                || (!paused
                        && (earlier.paused
                                || !maxUnavailable.equals(earlier.maxUnavailable)
                                || requireNonNullElse(maxFailed, Integer.MAX_VALUE)
                                        > requireNonNullElse(earlier.maxFailed, Integer.MAX_VALUE)
                                || soakSeconds < earlier.soakSeconds
                                || (verify == null && earlier.verify != null)
                                || (allowStranded && !earlier.allowStranded)
                                || (repeat && !earlier.repeat)
                                || (forceAfterSeconds != null && earlier.forceAfterSeconds == null)
                                || !outKeys.containsAll(earlier.outKeys)
                                || !Objects.equals(domainLabel, earlier.domainLabel)
                                || !windows.equals(earlier.windows)));
    }

    static DrainSpec read(Input in) {
        Input selector = in.get("labelSelector");
        Input names = in.get("nodeNames");
        Input maxUnavailable = in.get("maxUnavailable");
        Input repeat = in.get("repeat");
        Input maxRepairs = in.get("maxRepairs");
        String key = requireNonNullElse(in.get("key").optionalText(Syntax.KEY), "maintenance");
        Trigger trigger = Trigger.read(in.get("trigger"), key);
        Integer maxFailed = in.get("maxFailed").integer(0, Integer.MAX_VALUE);
        DrainSpec spec = new DrainSpec(
                SelectorInput.selector(selector),
                NodeInput.names(names),
                key,
                in.get("reason").optionalText(TaintInput.MAX_REASON_LENGTH),
                requireNonNullElse(Share.read(maxUnavailable), new Share(1, false)),
                in.get("outKeys").list(MAX_OUT_KEYS, out -> out.required().text(Syntax.KEY)),
                in.get("domainLabel").optionalText(Syntax.KEY),
                in.get("forceAfterSeconds").number(0, TaintInput.MAX_SECONDS),
                in.get("allowStranded").flag(false),
                in.get("completeOnReboot").flag(false),
                in.get("timeoutSeconds").number(1, TaintInput.MAX_SECONDS),
                maxFailed == null && trigger == null ? Integer.valueOf(0) : maxFailed,
                requireNonNullElse(in.get("letFinishSeconds").number(0, TaintInput.MAX_SECONDS), 0L),
                requireNonNullElse(in.get("soakSeconds").number(0, TaintInput.MAX_SECONDS), 0L),
                trigger,
                VerifySpec.read(in.get("verify")),
                RepairLimit.read(maxRepairs),
                in.get("windows").list(MAX_WINDOWS, Window::read),
                repeat.flag(false),
                in.get("paused").flag(false));
        if (selector.written() == names.written()) {
            selector.fault("pick the nodes with exactly one of labelSelector and nodeNames");
        }
        if (spec.maxUnavailable.amount() == 0) {
            maxUnavailable.fault("must be at least 1 or \"1%\"; to begin no further node, set paused");
        }
        if (spec.repeat && trigger != null) {
            repeat.fault("is not needed with a trigger: such a drain stands, and uses each of its windows");
        } else if (spec.repeat && spec.windows.isEmpty()) {
            repeat.fault("needs windows, which say when to begin again");
        }
        if (spec.maxRepairs != null && trigger == null) {
            maxRepairs.fault("needs a trigger, by which a node joins again");
        }
        return spec;
    }

    /** For a forecast, in which time stands still. Pods that may finish first are still weighed in a step of their own. */
    DrainSpec withoutDelays() {
        return new DrainSpec(
                labelSelector,
                nodeNames,
                key,
                reason,
                maxUnavailable,
                outKeys,
                domainLabel,
                forceAfterSeconds,
                allowStranded,
                completeOnReboot,
                timeoutSeconds,
                maxFailed,
                Math.min(letFinishSeconds, 1),
                0,
                trigger,
                verify,
                maxRepairs,
                List.of(),
                false,
                false);
    }

    /** Until when the pods of a node that has been begun may end by themselves. */
    Instant finishBy(DrainPart part) {
        return requireNonNull(part.begunAt()).plusSeconds(letFinishSeconds);
    }

    Instant weighAt(DrainPart part) {
        return finishBy(part).minus(WEIGHED_AHEAD);
    }

    Instant soakedAt(DrainPart done) {
        return done.since().plusSeconds(soakSeconds);
    }

    boolean picksSameNodesAs(DrainSpec other) {
        return Objects.equals(labelSelector, other.labelSelector) && nodeNames.equals(other.nodeNames);
    }

    /** In name order. */
    List<String> select(Fleet fleet) {
        return labelSelector == null
                ? nodeNames.stream()
                        .filter(name -> fleet.host(name).isPresent())
                        .distinct()
                        .sorted()
                        .toList()
                : fleet.nodes()
                        .filter(node -> labelSelector.matches(node.meta().labels()))
                        .map(Node::name)
                        .toList();
    }

    /** Since when nodes may be begun; null if they may not now. */
    @Nullable
    Instant openSince(Instant now) {
        return windows.isEmpty()
                ? Instant.EPOCH
                : windows.stream()
                        .map(window -> window.openSince(now))
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(null);
    }

    /** When the windows that are open now have closed; null if none is open. */
    @Nullable
    Instant openUntil(Instant now) {
        return windows.isEmpty()
                ? Times.LAST
                : windows.stream()
                        .flatMap(window -> Stream.ofNullable(window.openSince(now))
                                .map(since -> since.plusSeconds(window.durationSeconds())))
                        .max(Comparator.naturalOrder())
                        .orElse(null);
    }

    /** Null without windows. */
    @Nullable
    Instant nextOpening(Instant after) {
        return windows.stream()
                .map(window -> window.nextOpening(after))
                .min(Comparator.naturalOrder())
                .orElse(null);
    }
}
