package dev.taintd.web;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Requirement;
import dev.taintd.model.TimeRange;
import dev.taintd.model.Times;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.web.input.Spelling;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads query parameters, and refuses a wrong one by name. */
public final class Parameters {

    private Parameters() {}

    /** With a parser that complains by IllegalArgumentException. */
    public static <T> T parsed(String name, String value, Function<String, T> parser) {
        try {
            return parser.apply(value);
        } catch (IllegalArgumentException wrong) {
            throw ProblemType.BAD_PARAMETER.because(name + ": " + wrong.getMessage());
        }
    }

    /** Empty if the parameter was left out. */
    public static <E extends Enum<E>> Set<E> constants(String name, @Nullable Set<String> values, Class<E> type) {
        return requireNonNullElse(values, Set.<String>of()).stream()
                .map(value -> parsed(name, value, text -> Spelling.constant(text, List.of(type.getEnumConstants()))))
                .collect(Collectors.toSet());
    }

    public static long number(String name, @Nullable String value, long least, long most, long otherwise) {
        if (value == null) {
            return otherwise;
        }
        Long number = Requirement.integer(value);
        if (number == null || number < least || number > most) {
            throw ProblemType.BAD_PARAMETER.because(
                    "%s: %s is not a whole number from %d to %d".formatted(name, Violation.quote(value), least, most));
        }
        return number;
    }

    public static long within(String name, long value, long least, long most) {
        return number(name, Long.toString(value), least, most, value);
    }

    public static boolean flag(String name, @Nullable String value) {
        if (value != null && !value.equals("true") && !value.equals("false")) {
            throw ProblemType.BAD_PARAMETER.because(
                    name + ": " + Violation.quote(value) + " is neither true nor false");
        }
        return "true".equals(value);
    }

    /** An offset's plus arrives as a space unless the caller escaped it. */
    public static @Nullable Instant time(String name, @Nullable String value) {
        if (value == null) {
            return null;
        }
        Instant time =
                parsed(name, value.replaceFirst("(?<=:\\d\\d|\\.\\d{1,9}) (?=\\d\\d:\\d\\d$)", "+"), Times::parse);
        if (time.isBefore(Instant.parse("0001-01-01T00:00:00Z"))) {
            throw ProblemType.BAD_PARAMETER.because(name + ": " + Violation.quote(value) + " lies before the year 1");
        }
        return time;
    }

    public static TimeRange range(@Nullable String since, @Nullable String until) {
        TimeRange range = new TimeRange(time("since", since), time("until", until));
        if (range.since() != null && !range.contains(range.since())) {
            throw ProblemType.BAD_PARAMETER.because("until: " + until + " lies before since, which is " + since);
        }
        return range;
    }
}
