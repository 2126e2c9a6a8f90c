package dev.taintd.drain;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Times;
import dev.taintd.problem.Violation;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.Spelling;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "DrainWindow",
        description = "A recurring time in which nodes may be begun.",
        requiredProperties = {"cron", "durationSeconds"})
public record Window(
        @Schema(description = "When it opens, as in crontab, such as `0 22 * * SAT` or `@weekly`.")
        String cron,

        @Schema(description = "Such as `Europe/Berlin`; by default UTC.")
        String timeZone,

        long durationSeconds) {

    private static final long MAX_SECONDS = 366 * 24 * 3600;

    /** More than any change to or from summer time. */
    private static final Duration CLOCK_CHANGE = Duration.ofHours(2);

    private static final Map<String, String> ABBREVIATED = Map.of(
            "EST", "America/New_York",
            "EDT", "America/New_York",
            "CST", "America/Chicago",
            "CDT", "America/Chicago",
            "MST", "America/Denver",
            "MDT", "America/Denver",
            "PST", "America/Los_Angeles",
            "PDT", "America/Los_Angeles",
            "BST", "Europe/London",
            "JST", "Asia/Tokyo");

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

    /**
     * The cron reads the wall clock. A time that summer time skips comes an hour later, and one that it repeats comes
     * once. {@link Times#LAST} if it never opens.
     */
    Instant nextOpening(Instant after) {
        Cron times;
        ZoneId zone;
        try {
            times = Cron.parse(cron);
            zone = ZoneId.of(timeZone);
        } catch (IllegalArgumentException | DateTimeException storedByAnotherRelease) {
            return Times.LAST;
        }
        Instant first = Times.LAST;
        LocalDateTime local = times.next(LocalDateTime.ofInstant(after, zone).minus(CLOCK_CHANGE));
        // It goes on past a skipped time, which a later one may overtake.
        while (local != null && local.isBefore(LocalDateTime.ofInstant(first, zone))) {
            Instant opening = local.atZone(zone).toInstant();
            if (opening.isAfter(after) && opening.isBefore(first)) {
                first = opening;
            }
            local = times.next(local);
        }
        return first;
    }

    private static String checkedCron(String cron) {
        Cron times;
        try {
            times = Cron.parse(cron);
        } catch (IllegalArgumentException wrong) {
            throw new IllegalArgumentException(
                    "%s is not a cron of minute, hour, day, month and weekday, such as \"0 22 * * SAT\": %s"
                            .formatted(Violation.quote(cron), wrong.getMessage()),
                    wrong);
        }
        if (times.next(LocalDate.EPOCH.atStartOfDay()) == null) {
            throw new IllegalArgumentException(Violation.quote(cron)
                    + " never opens: none of its months has such a day. For the last day of a month, write L");
        }
        return cron;
    }

    /** The zone's own spelling. */
    private static String checkedZone(String zone) {
        Set<String> known = new TreeSet<>(ZoneId.getAvailableZoneIds());
        return known.stream()
                .filter(zone::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(unknownZone(zone, known)));
    }

    private static String unknownZone(String zone, Set<String> known) {
        String word = zone.toUpperCase(Locale.ROOT).replace(' ', '_');
        String place = known.stream()
                .filter(id -> id.toUpperCase(Locale.ROOT).endsWith("/" + word))
                .findFirst()
                .orElse(ABBREVIATED.get(word));
        if (place == null && zone.contains("/")) {
            return Spelling.unknown("time zone", zone, known);
        }
        // The zone with the nearest spelling to an abbreviation or an offset may be on another continent.
        return "unknown time zone %s; name a place, such as \"%s\""
                .formatted(Violation.quote(zone), requireNonNullElse(place, "Europe/Berlin"));
    }
}
