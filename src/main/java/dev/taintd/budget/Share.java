package dev.taintd.budget;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.taintd.problem.Violation;
import dev.taintd.web.input.Input;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

@Schema(description = "A number, or a percentage such as `25%`.")
public record Share(int amount, boolean percent) {

    private static final Pattern PERCENT = Pattern.compile("(100|[0-9]{1,2})%");

    public static @Nullable Share read(Input in) {
        if (in.json().isString()) {
            return in.parsed(Share::percentage);
        }
        Integer count = in.integer(0, Integer.MAX_VALUE);
        return count == null ? null : new Share(count, false);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Share stored(JsonNode json) {
        return json.isString() ? percentage(json.stringValue()) : new Share(json.intValue(), false);
    }

    @JsonValue
    @Schema(oneOf = {Integer.class, String.class})
    Object written() {
        return percent ? amount + "%" : amount;
    }

    /** Percentages round up, as in Kubernetes. */
    public long of(long expected) {
        return percent ? (amount * expected + 99) / 100 : amount;
    }

    private static Share percentage(String text) {
        Matcher written = PERCENT.matcher(text);
        if (text.matches("[0-9]{1,9}")) {
            throw new IllegalArgumentException(
                    "write %1$s without quotes for a number, or \"%1$s%%\" for a percentage".formatted(text));
        }
        if (!written.matches()) {
            throw new IllegalArgumentException(
                    Violation.quote(text) + " is neither a number nor a percentage from \"0%\" to \"100%\"");
        }
        return new Share(Integer.parseInt(written.group(1)), true);
    }
}
