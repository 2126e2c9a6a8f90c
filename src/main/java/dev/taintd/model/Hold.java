package dev.taintd.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** @param terms their start is null unless the hold was added as a maintenance window */
@Schema(description = "One holder's claim on a taint.")
public record Hold(
        String holder,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String value,
        @JsonUnwrapped HoldTerms terms,
        Instant since,
        @Nullable Instant expiresAt) {

    /** The holder of the taints that node health sets. */
    public static final String SYSTEM = "taintd";

    /** The holder of a connected cluster's own taints. */
    public static final String CLUSTER = "taintd/cluster";

    /** Begins the holder of a standing rule's taint; the rule's name follows. */
    public static final String RULE_PREFIX = "taintd/rule/";

    /** Likewise for a drain. */
    public static final String DRAIN_PREFIX = "taintd/drain/";

    public Hold {
        value = requireNonNullElse(value, "");
    }

    public static boolean isReserved(String holder) {
        return holder.equals(SYSTEM) || holder.startsWith(SYSTEM + "/");
    }

    public boolean belongsToRule() {
        return holder.startsWith(RULE_PREFIX);
    }

    public boolean belongsToDrain() {
        return holder.startsWith(DRAIN_PREFIX);
    }

    /** An alert's holder is its sender's name, a slash and its fingerprint. */
    public boolean belongsToAlert() {
        return holder.contains("/") && !isReserved(holder);
    }

    /** It goes only with its rule or drain, even under force. */
    public boolean derived() {
        return belongsToRule() || belongsToDrain();
    }

    public boolean startedBy(Instant time) {
        return terms.startsAt() == null || !terms.startsAt().isAfter(time);
    }

    public boolean lapsedBy(Instant time) {
        return expiresAt != null && !expiresAt.isAfter(time);
    }

    public Hold heldSince(Instant newSince) {
        return new Hold(holder, value, terms, newSince, expiresAt);
    }

    public Hold lapsingAt(Instant expiry) {
        return new Hold(holder, value, terms, since, expiry);
    }

    public Hold withValue(String newValue) {
        return new Hold(holder, newValue, terms, since, expiresAt);
    }
}
