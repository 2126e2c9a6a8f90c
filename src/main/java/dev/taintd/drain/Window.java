package dev.taintd.drain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Times;
import dev.taintd.problem.Violation;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.Spelling;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.support.CronExpression;

@Schema(
        name = "DrainWindow",
        description = "A recurring time in which nodes may be begun.",
        requiredProperties = {"cron", "durationSeconds"})
public record Window(
        @Schema(description = "When it opens, in five fields, such as `0 22 * * SAT`.")
        String cron,

        @Schema(description = "Such as `Europe/Berlin`; by default UTC.")
        String timeZone,

        long durationSeconds) {

    private static final long MAX_SECONDS = 366 * 24 * 3600;

    /** More than any change to or from summer time. */
    private static final Duration CLOCK_CHANGE = Duration.ofHours(2);

    static Window read(Input in) {
        Window window = new Window(
                requireNonNullElse(in.get("cron").required().parsed(Window::checkedCron), ""),
                requireNonNullElse(in.get("timeZone").parsed(Window::checkedZone), "UTC"),
                requireNonNullElse(in.get("durationSeconds").required().number(1, MAX_SECONDS), 1L));
        in.rejectOthers();
        return window;
    }

    /** Null if it is closed. */
    @Nullable
    Instant openSince(Instant now) {
        Instant opened = nextOpening(now.minusSeconds(durationSeconds));
        return opened.isAfter(now) ? null : opened;
    }

    /** The cron reads the wall clock. A time that summer time skips comes an hour later, and one that it repeats comes once. */
    Instant nextOpening(Instant after) {
        ZoneId zone = ZoneId.of(timeZone);
        LocalDateTime from = LocalDateTime.ofInstant(after, zone).minus(CLOCK_CHANGE);
        return expressions(cron)
                .flatMap(expression -> Stream.iterate(expression.next(from), Objects::nonNull, expression::next)
                        .map(local -> requireNonNull(local).atZone(zone).toInstant())
                        .filter(after::isBefore)
                        .limit(1))
                .min(Comparator.naturalOrder())
                .orElse(Times.LAST);
    }

    /** Spring's cron has seconds, and wants both of the two day fields to match where crontab wants either. */
    private static Stream<CronExpression> expressions(String cron) {
        String[] field = cron.strip().split("\\s+", -1);
        if (field.length != 5) {
            throw new IllegalArgumentException("it has " + field.length + " fields");
        }
        BiFunction<String, String, CronExpression> onDays = (ofMonth, ofWeek) ->
                CronExpression.parse(String.join(" ", "0", field[0], field[1], ofMonth, field[3], ofWeek));
        return Stream.of(field[2], field[4]).anyMatch(days -> days.startsWith("*") || days.equals("?"))
                ? Stream.of(onDays.apply(field[2], field[4]))
                : Stream.of(onDays.apply(field[2], "*"), onDays.apply("*", field[4]));
    }

    private static String checkedCron(String cron) {
        try {
            if (cron.length() > 256
                    || new Window(cron, "UTC", 1).nextOpening(Instant.EPOCH).equals(Times.LAST)) {
                throw new IllegalArgumentException(cron.length() > 256 ? "it is too long" : "no day matches it");
            }
            return cron;
        } catch (IllegalArgumentException | DateTimeException wrong) {
            throw new IllegalArgumentException(
                    "%s is not a cron of minute, hour, day, month and weekday, such as \"0 22 * * SAT\": %s"
                            .formatted(
                                    Violation.quote(cron),
                                    String.valueOf(wrong.getMessage()).replaceFirst("(?s) in cron expression.*", "")),
                    wrong);
        }
    }

    private static String checkedZone(String zone) {
        if (!ZoneId.getAvailableZoneIds().contains(zone)) {
            throw new IllegalArgumentException(Spelling.unknown("time zone", zone, ZoneId.getAvailableZoneIds()));
        }
        return zone;
    }
}
