package dev.taintd.drain;

import static java.time.DayOfWeek.SATURDAY;
import static java.time.DayOfWeek.SUNDAY;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Makes up crons together with their meaning, and finds their times by trying every day or minute. */
class WindowOracleTest {

    private static final int SEEDS = Integer.getInteger("cron.seeds", 300);

    /** Their clocks change at two, at midnight, just before it, and by half an hour and two hours. */
    private static final List<String> ZONES = List.of(
            "Europe/Berlin",
            "America/New_York",
            "America/Santiago",
            "America/Nuuk",
            "Australia/Lord_Howe",
            "Antarctica/Troll");

    private static final List<String> WEEKDAYS = List.of("Sun", "mon", "TUE", "Wed", "thu", "FRI", "sat", "7");
    private static final List<String> MONTHS =
            List.of("", "jan", "FEB", "Mar", "apr", "MAY", "Jun", "jul", "AUG", "Sep", "oct", "NOV", "Dec");

    private record Numbers(String text, IntPredicate has) {}

    private record Days(String text, Predicate<LocalDate> has) {}

    @Test
    void itOpensOnTheDaysThatMatch() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = random(seed);
            Days days = days(random);
            LocalDate from = LocalDate.of(2020 + random.nextInt(85), 1, 1);
            LocalDate to = from.plusYears(3);

            List<Instant> expected = from.datesUntil(to)
                    .filter(days.has)
                    .map(WindowOracleTest::midnight)
                    .toList();

            assertThat(openings(new Window("0 0 " + days.text, "UTC", 1), midnight(from), midnight(to)))
                    .as("seed %d: %s", seed, days.text)
                    .isEqualTo(expected);
        }
    }

    @Test
    void itOpensAtTheMinutesThatMatchWhileTheClocksChange() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = random(seed);
            Numbers minutes = numbers(random, 0, 59, List.of());
            Numbers hours = numbers(random, 0, random.nextBoolean() ? 23 : 3, List.of());
            ZoneId zone = ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
            ZoneOffsetTransition change =
                    zone.getRules().nextTransition(midnight(LocalDate.of(2031, 1 + random.nextInt(12), 1)));
            Instant from = change.getInstant().minus(Duration.ofHours(6));
            Instant to = change.getInstant().plus(Duration.ofHours(6));
            Predicate<LocalDateTime> matches =
                    wall -> minutes.has.test(wall.getMinute()) && hours.has.test(wall.getHour());

            List<Instant> expected = new ArrayList<>();
            Set<LocalDateTime> seen = new HashSet<>();
            for (Instant time = from; time.isBefore(to); time = time.plusSeconds(60)) {
                LocalDateTime wall = LocalDateTime.ofInstant(time, zone);
                LocalDateTime unchanged = LocalDateTime.ofInstant(time, change.getOffsetBefore());
                boolean skipped = zone.getRules().getValidOffsets(unchanged).isEmpty();
                if ((seen.add(wall) && matches.test(wall)) || (skipped && matches.test(unchanged))) {
                    expected.add(time);
                }
            }

            Window window = new Window(minutes.text + " " + hours.text + " * * *", zone.getId(), 1);
            assertThat(openings(window, from, to))
                    .as("seed %d: %s", seed, window)
                    .isEqualTo(expected);
        }
    }

    private static List<Instant> openings(Window window, Instant from, Instant to) {
        return Stream.iterate(window.nextOpening(from.minusMillis(1)), to::isAfter, window::nextOpening)
                .toList();
    }

    private static Days days(Random random) {
        Days ofMonth = ofMonth(random);
        Numbers months = random.nextBoolean() ? new Numbers("*", month -> true) : numbers(random, 1, 12, MONTHS);
        Days ofWeek = ofWeek(random);
        boolean both = Stream.of(ofMonth, ofWeek).anyMatch(field -> field.text.matches("[*?].*"));
        return new Days(
                String.join(" ", ofMonth.text, months.text, ofWeek.text),
                (both ? ofMonth.has.and(ofWeek.has) : ofMonth.has.or(ofWeek.has))
                        .and(date -> months.has.test(date.getMonthValue())));
    }

    private static Days ofMonth(Random random) {
        int n = random.nextBoolean() ? 1 + random.nextInt(30) : random.nextBoolean() ? 1 : 30;
        Numbers plain = numbers(random, 1, 31, List.of());
        return switch (random.nextInt(10)) {
            case 0, 1 -> new Days(random.nextBoolean() ? "*" : "?", date -> true);
            case 2 -> new Days("L", date -> date.plusDays(1).getDayOfMonth() == 1);
            case 3 ->
                new Days(
                        "L-" + n,
                        date -> daysOfItsMonth(date).filter(date::isBefore).count() == n);
            case 4 -> new Days("LW", date -> date.equals(workdayNearest(date, 31)));
            case 5 -> new Days(n + "W", date -> n <= date.lengthOfMonth() && date.equals(workdayNearest(date, n)));
            default -> new Days(plain.text, date -> plain.has.test(date.getDayOfMonth()));
        };
    }

    private static Days ofWeek(Random random) {
        int day = random.nextInt(8);
        int week = 1 + random.nextInt(5);
        Predicate<LocalDate> isDay = date -> weekday(date) == day % 7;
        Numbers plain = numbers(random, 0, 7, WEEKDAYS);
        return switch (random.nextInt(8)) {
            case 0, 1 -> new Days(random.nextBoolean() ? "*" : "?", date -> true);
            case 2 -> new Days(day + "L", isDay.and(date -> date.plusWeeks(1).getMonth() != date.getMonth()));
            case 3 ->
                new Days(
                        WEEKDAYS.get(day).toUpperCase(Locale.ROOT) + "#" + week,
                        date -> daysOfItsMonth(date).filter(isDay).toList().indexOf(date) == week - 1);
            default ->
                new Days(
                        plain.text, date -> plain.has.test(weekday(date)) || (weekday(date) == 0 && plain.has.test(7)));
        };
    }

    private static Numbers numbers(Random random, int min, int max, List<String> names) {
        List<String> items = new ArrayList<>();
        Set<Integer> values = new HashSet<>();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int low = min + random.nextInt(max - min + 1);
            int high = low + random.nextInt(max - low + 1);
            int step = 1 + random.nextInt(max + 2);
            boolean named = !names.isEmpty() && random.nextBoolean();
            String range = named ? names.get(low) + "-" + names.get(high) : low + "-" + high;
            Numbers item = switch (random.nextInt(4)) {
                case 0 -> new Numbers(named ? names.get(low) : "0" + low, n -> n == low);
                case 1 -> new Numbers(range, n -> low <= n && n <= high);
                case 2 -> new Numbers(range + "/" + step, n -> low <= n && n <= high && (n - low) % step == 0);
                default -> new Numbers("*/" + step, n -> (n - min) % step == 0);
            };
            items.add(item.text);
            IntStream.range(0, 60).filter(item.has).forEach(values::add);
        }
        return new Numbers(String.join(",", items), values::contains);
    }

    private static LocalDate workdayNearest(LocalDate inMonth, int day) {
        return daysOfItsMonth(inMonth)
                .filter(date -> date.getDayOfWeek() != SATURDAY && date.getDayOfWeek() != SUNDAY)
                .min(Comparator.comparingInt(date -> Math.abs(date.getDayOfMonth() - day)))
                .orElseThrow();
    }

    private static Stream<LocalDate> daysOfItsMonth(LocalDate date) {
        return IntStream.rangeClosed(1, date.lengthOfMonth()).mapToObj(date::withDayOfMonth);
    }

    private static int weekday(LocalDate date) {
        return date.getDayOfWeek().getValue() % 7;
    }

    private static Instant midnight(LocalDate date) {
        return date.atStartOfDay().toInstant(UTC);
    }

    /** Seeds that lie close together give nearly the same first number. */
    private static Random random(int seed) {
        return new Random(new Random(seed).nextLong());
    }
}
