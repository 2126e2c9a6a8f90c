package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One test on one label. */
@Schema(requiredProperties = {"key", "operator"})
public record Requirement(
        String key,
        Operator operator,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> values) {

    public enum Operator {
        In,
        NotIn,
        Exists,
        DoesNotExist,
        Gt,
        Lt
    }

    private static final Pattern INTEGER = Pattern.compile("[+-]?[0-9]+");

    public static Requirement in(String key, String value) {
        return new Requirement(key, Operator.In, List.of(value));
    }

    /** @param label null when it is absent */
    public boolean accepts(@Nullable String label) {
        return switch (operator) {
            case In -> label != null && values.contains(label);
            case NotIn -> label == null || !values.contains(label);
            case Exists -> label != null;
            case DoesNotExist -> label == null;
            case Gt -> compare(label) > 0;
            case Lt -> compare(label) < 0;
        };
    }

    /** 0 when either side is no number, so that neither Gt nor Lt holds. */
    private int compare(@Nullable String label) {
        Long number = label == null ? null : integer(label);
        Long bound = integer(values.get(0));
        return number == null || bound == null ? 0 : Long.compare(number, bound);
    }

    /** A 64-bit integer, leading zeros allowed; otherwise null. */
    public static @Nullable Long integer(String text) {
        try {
            return INTEGER.matcher(text).matches() ? Long.valueOf(text) : null;
        } catch (NumberFormatException overflow) {
            return null;
        }
    }

    public static boolean allHold(List<Requirement> requirements, Map<String, String> labels) {
        for (Requirement requirement : requirements) {
            if (!requirement.accepts(labels.get(requirement.key))) {
                return false;
            }
        }
        return true;
    }
}
