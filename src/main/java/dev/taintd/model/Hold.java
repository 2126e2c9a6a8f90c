package dev.taintd.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One holder's claim that a taint should stay.
 *
 * @param startsAt the start of a maintenance window; null when the hold counted from the moment it was added
 */
public record Hold(
        String holder,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String value,
        @Nullable String reason,
        Instant since,
        @Nullable Instant startsAt,
        @Nullable Long ttlSeconds,
        @Nullable Instant expiresAt,
        @Nullable Long respectBudgetsForSeconds) {

    /** The holder of the taints that node health sets. */
    public static final String SYSTEM = "taintd";

    /** Begins the holder of a standing rule's taint; the rule's name follows. */
    public static final String RULE_PREFIX = "taintd/rule/";

    public Hold {
        value = requireNonNullElse(value, "");
    }

    public static boolean isReserved(String holder) {
        return holder.equals(SYSTEM) || holder.startsWith(SYSTEM + "/");
    }

    public boolean belongsToRule() {
        return holder.startsWith(RULE_PREFIX);
    }

    public boolean startedBy(Instant time) {
        return startsAt == null || !startsAt.isAfter(time);
    }

    public boolean lapsedBy(Instant time) {
        return expiresAt != null && !expiresAt.isAfter(time);
    }

    public Hold heldSince(Instant newSince) {
        return new Hold(holder, value, reason, newSince, startsAt, ttlSeconds, expiresAt, respectBudgetsForSeconds);
    }

    public Hold withValue(String newValue) {
        return new Hold(holder, newValue, reason, since, startsAt, ttlSeconds, expiresAt, respectBudgetsForSeconds);
    }
}
