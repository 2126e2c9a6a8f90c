package dev.taintd.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(description = "For each taint the first matching toleration decides.")
public record Toleration(
        @Schema(description = "Empty, with Exists, matches every taint.") @JsonInclude(JsonInclude.Include.NON_EMPTY)
        String key,

        @Schema(description = "By default Equal. Prefix matches every taint whose key begins with the toleration's.")
        Operator operator,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) String value,

        @Schema(description = "Without it, every effect.") @Nullable
        Effect effect,

        @Schema(description = "How long the pod may stay after it meets a NoExecute taint. Without it, for ever.")
        @Nullable
        Long tolerationSeconds) {

    public enum Operator {
        Equal,
        Exists,
        Gt,
        Lt,
        Prefix
    }

    public Toleration {
        key = requireNonNullElse(key, "");
        operator = requireNonNullElse(operator, Operator.Equal);
        value = requireNonNullElse(value, "");
    }

    public static Toleration exists(String key, Effect effect) {
        return new Toleration(key, Operator.Exists, "", effect, null);
    }

    /** The narrowest toleration that covers this taint. */
    public static Toleration of(Taint taint) {
        Operator operator = taint.value().isEmpty() ? Operator.Exists : Operator.Equal;
        return new Toleration(taint.key(), operator, taint.value(), taint.effect(), null);
    }

    public Toleration withSeconds(@Nullable Long seconds) {
        return new Toleration(key, operator, value, effect, seconds);
    }

    public boolean coversKey(String taintKey) {
        return operator == Operator.Prefix ? taintKey.startsWith(key) : key.isEmpty() || key.equals(taintKey);
    }

    /** Equal in everything but the seconds. */
    public boolean hasIdentityOf(Toleration other) {
        return operator == other.operator
                && effect == other.effect
                && key.equals(other.key)
                && value.equals(other.value);
    }

    @Override
    public String toString() {
        String test = switch (operator) {
            case Equal -> value.isEmpty() ? "" : "=" + value;
            case Exists -> key.isEmpty() ? "*" : "=*";
            case Prefix -> "*";
            case Gt -> ">" + value;
            case Lt -> "<" + value;
        };
        return key
                + test
                + (effect == null ? "" : ":" + effect)
                + (tolerationSeconds == null ? "" : " for " + tolerationSeconds + "s");
    }
}
