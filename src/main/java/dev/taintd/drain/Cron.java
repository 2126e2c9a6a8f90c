package dev.taintd.drain;

import dev.taintd.problem.Violation;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The wall-clock times of a crontab line, with Quartz's L, W, # and ?. Spring's cron counts weekday steps from Monday,
 * and its search for some days never ends.
 */
final class Cron {

    private static final int MAX_LENGTH = 256;

    /** There are fourteen calendars for a year, and each comes again within this time. */
    private static final int YEARS_SEARCHED = 40;

    private static final Map<String, String> NICKNAMES = Map.of(
            "@HOURLY", "0 * * * *",
            "@DAILY", "0 0 * * *",
            "@MIDNIGHT", "0 0 * * *",
            "@WEEKLY", "0 0 * * 0",
            "@MONTHLY", "0 0 1 * *",
            "@YEARLY", "0 0 1 1 *",
            "@ANNUALLY", "0 0 1 1 *");

    private static final Pattern NUMBER = Pattern.compile("\\+?0*(\\d+)");
    private static final Pattern RANGE = Pattern.compile("(?:\\*|([^-/]+)(?:-([^-/]+))?)(?:/([^/]+))?");

    private static final Field MINUTE = new Field("the minute", 0, 59, List.of());
    private static final Field HOUR = new Field("the hour", 0, 23, List.of());
    private static final Field DAY = new Field("the day", 1, 31, List.of());
    private static final Field MONTH = new Field(
            "the month",
            1,
            12,
            List.of("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"));
    private static final Field WEEKDAY =
            new Field("the weekday", 0, 7, List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"));
    private static final Field STEP = new Field("a step", 1, Integer.MAX_VALUE, List.of());
    private static final Field BEFORE_LAST = new Field("the number after L-", 1, 30, List.of());
    private static final Field WEEK = new Field("the number after #", 1, 5, List.of());

    private final BitSet minutes;
    private final BitSet hours;
    private final BitSet months;
    private final Predicate<LocalDate> days;

    private Cron(String minute, String hour, String day, String month, String weekday) {
        minutes = MINUTE.list(minute);
        hours = HOUR.list(hour);
        Predicate<LocalDate> ofMonth = anyOf(day, Cron::dayOfMonth);
        months = MONTH.list(month);
        Predicate<LocalDate> ofWeek = anyOf(weekday, Cron::dayOfWeek);
        // As in crontab, the first character decides: */2 and MON must both match, but of 1-31/2 and MON either will
        // do.
        days = isStarred(day) || isStarred(weekday) ? ofMonth.and(ofWeek) : ofMonth.or(ofWeek);
    }

    /** @throws IllegalArgumentException with a message for the user */
    static Cron parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("it has more than " + MAX_LENGTH + " characters");
        }
        String line = text.strip().toUpperCase(Locale.ROOT);
        if (line.startsWith("@") && !NICKNAMES.containsKey(line)) {
            throw new IllegalArgumentException(
                    "after @ write only hourly, daily, midnight, weekly, monthly, yearly or annually");
        }
        if (line.startsWith("TZ=") || line.startsWith("CRON_TZ=")) {
            throw new IllegalArgumentException("give the zone in timeZone");
        }
        String[] field = NICKNAMES.getOrDefault(line, line).split("\\s+", -1);
        if (field.length != 5) {
            throw new IllegalArgumentException("write 5 fields, not " + field.length
                    + (field.length > 5 ? "; leave out seconds, years and commands" : ""));
        }
        return new Cron(field[0], field[1], field[2], field[3], field[4]);
    }

    /** The first of its times after this one; null if it has none. */
    @Nullable
    LocalDateTime next(LocalDateTime after) {
        LocalDateTime from = after.plusMinutes(1);
        LocalDate last = from.toLocalDate().plusYears(YEARS_SEARCHED);
        LocalTime earliest = from.toLocalTime();
        for (LocalDate day = from.toLocalDate(); !day.isAfter(last); day = day.plusDays(1)) {
            LocalTime time = months.get(day.getMonthValue()) && days.test(day) ? firstTime(earliest) : null;
            if (time != null) {
                return day.atTime(time);
            }
            earliest = LocalTime.MIDNIGHT;
        }
        return null;
    }

    private @Nullable LocalTime firstTime(LocalTime earliest) {
        int minute = minutes.nextSetBit(earliest.getMinute());
        if (hours.get(earliest.getHour()) && minute >= 0) {
            return LocalTime.of(earliest.getHour(), minute);
        }
        int hour = hours.nextSetBit(earliest.getHour() + 1);
        return hour < 0 ? null : LocalTime.of(hour, minutes.nextSetBit(0));
    }

    private static boolean isStarred(String field) {
        return field.startsWith("*") || field.equals("?");
    }

    private static Predicate<LocalDate> anyOf(String list, Function<String, Predicate<LocalDate>> reader) {
        return Stream.of(list.split(",", -1))
                .map(item -> reader.apply(item.equals("?") ? "*" : item))
                .reduce(Predicate::or)
                .orElseThrow();
    }

    private static Predicate<LocalDate> dayOfMonth(String item) {
        if (item.equals("LW")) {
            return date -> isWorkdayNearest(date, date.lengthOfMonth());
        }
        if (item.equals("L") || item.startsWith("L-")) {
            int before = item.equals("L") ? 0 : BEFORE_LAST.value(item.substring(2));
            return date -> date.getDayOfMonth() == date.lengthOfMonth() - before;
        }
        if (item.length() > 1 && item.endsWith("W")) {
            int day = DAY.value(item.substring(0, item.length() - 1));
            return date -> isWorkdayNearest(date, day);
        }
        BitSet days = DAY.range(item);
        return date -> days.get(date.getDayOfMonth());
    }

    /** The nearest of Monday to Friday is never in another month. */
    private static boolean isWorkdayNearest(LocalDate date, int day) {
        if (day > date.lengthOfMonth()) {
            return false;
        }
        int shift = switch (date.withDayOfMonth(day).getDayOfWeek()) {
            case SATURDAY -> day == 1 ? 2 : -1;
            case SUNDAY -> day == date.lengthOfMonth() ? -2 : 1;
            default -> 0;
        };
        return date.getDayOfMonth() == day + shift;
    }

    private static Predicate<LocalDate> dayOfWeek(String item) {
        int hash = item.indexOf('#');
        if (hash >= 0) {
            DayOfWeek weekday = DayOfWeek.SUNDAY.plus(WEEKDAY.value(item.substring(0, hash)));
            int week = WEEK.value(item.substring(hash + 1));
            return date -> date.getDayOfWeek() == weekday && (date.getDayOfMonth() + 6) / 7 == week;
        }
        if (item.length() > 1 && item.endsWith("L")) {
            DayOfWeek weekday = DayOfWeek.SUNDAY.plus(WEEKDAY.value(item.substring(0, item.length() - 1)));
            return date -> date.getDayOfWeek() == weekday && date.getDayOfMonth() + 7 > date.lengthOfMonth();
        }
        BitSet weekdays = WEEKDAY.range(item);
        weekdays.set(7, weekdays.get(0) || weekdays.get(7));
        return date -> weekdays.get(date.getDayOfWeek().getValue());
    }

    /** @param names those of the values from {@code min} on */
    private record Field(String what, int min, int max, List<String> names) {

        BitSet list(String list) {
            BitSet values = new BitSet();
            Stream.of(list.split(",", -1)).map(this::range).forEach(values::or);
            return values;
        }

        BitSet range(String item) {
            Matcher range = RANGE.matcher(item);
            if (!range.matches()) {
                throw new IllegalArgumentException(
                        "%s must be *, a value, a range such as 1-5 or a step such as */2, not %s"
                                .formatted(what, Violation.quote(item)));
            }
            int from = range.group(1) == null ? min : value(range.group(1));
            boolean single = range.group(1) != null && range.group(3) == null;
            int to = range.group(2) != null ? value(range.group(2)) : single ? from : max;
            int step = range.group(3) == null ? 1 : STEP.value(range.group(3));
            // Sunday is both ends of the week: SAT-SUN, 7-2.
            if (from > to && equals(WEEKDAY)) {
                to = to == 0 ? 7 : to;
                from = from > to && from == 7 ? 0 : from;
            }
            if (from > to) {
                throw new IllegalArgumentException("the range %s runs backwards; write %d-%d,%d-%d"
                        .formatted(Violation.quote(item), from, max, min, to));
            }
            BitSet values = new BitSet();
            for (long value = from; value <= to; value += step) {
                values.set((int) value);
            }
            return values;
        }

        int value(String word) {
            if (names.contains(word)) {
                return min + names.indexOf(word);
            }
            Matcher number = NUMBER.matcher(word);
            long value = number.matches() && number.group(1).length() <= 10 ? Long.parseLong(number.group(1)) : -1;
            if (value < min || value > max) {
                throw new IllegalArgumentException(advice(word));
            }
            return (int) value;
        }

        private String advice(String word) {
            String orNames = names.isEmpty() ? "" : " or " + names.get(0) + " to " + names.get(names.size() - 1);
            return names.stream()
                    .filter(word::startsWith)
                    .findFirst()
                    .map(name -> "write " + name + " for " + Violation.quote(word))
                    .orElse("%s must be %d to %d%s, not %s".formatted(what, min, max, orNames, Violation.quote(word)));
        }
    }
}
