package dev.taintd.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * @param key empty for every key
 * @param effect null for every effect
 * @param tolerationSeconds null for ever
 */
public record Toleration(
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String key,
        Operator operator,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String value,
        @Nullable Effect effect,
        @Nullable Long tolerationSeconds) {

    public enum Operator {
        Equal,
        Exists,
        Gt,
        Lt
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
            case Gt -> ">" + value;
            case Lt -> "<" + value;
        };
        return key
                + test
                + (effect == null ? "" : ":" + effect)
                + (tolerationSeconds == null ? "" : " for " + tolerationSeconds + "s");
    }
}
