package dev.taintd.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;

@Schema(
        description = "Identified by its key and effect.",
        requiredProperties = {"key", "effect"})
public record Taint(
        String key,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String value,
        Effect effect) {

    public Taint {
        value = requireNonNullElse(value, "");
    }

    public static Taint of(String key, Effect effect) {
        return new Taint(key, "", effect);
    }

    public boolean hasIdentityOf(Taint other) {
        return effect == other.effect && key.equals(other.key);
    }

    public Taint withValue(String newValue) {
        return new Taint(key, newValue, effect);
    }

    /** As kubectl spells it. */
    @Override
    public String toString() {
        return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
    }
}
