package dev.taintd.web.input;

import dev.taintd.problem.Violation;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Messages for words that are not known: with a known one that is near, or else with all of them. */
public final class Spelling {

    private static final int MAX_COMPARED_LENGTH = 64;

    private static final int MAX_LISTED = 60;
    private static final int MAX_SLIPS = 3;

    private Spelling() {}

    public static String unknown(String what, String word, Collection<String> known) {
        String start =
                word.substring(0, Math.min(word.length(), MAX_COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
        String advice = known.stream()
                .filter(candidate -> isNear(start, candidate.toLowerCase(Locale.ROOT)))
                .min(Comparator.comparingInt(candidate -> distance(start, candidate.toLowerCase(Locale.ROOT))))
                .map(nearest -> "; the nearest known one is " + Violation.quote(nearest))
                .orElseGet(() -> list(known));
        return "unknown " + what + " " + Violation.quote(word) + advice;
    }

    /** A slip for every three letters, two letters swapped, or a word cut short. */
    private static boolean isNear(String word, String known) {
        return distance(word, known) <= Math.min(MAX_SLIPS, Math.max(1, word.length() / 3))
                || (word.length() == known.length()
                        && distance(word, known) == 2
                        && Arrays.equals(
                                word.chars().sorted().toArray(),
                                known.chars().sorted().toArray()))
                || (word.length() > MAX_SLIPS && (known.startsWith(word) || known.endsWith(word)));
    }

    private static String list(Collection<String> known) {
        if (known.isEmpty()) {
            return "; none is taken here";
        }
        return known.size() > MAX_LISTED
                ? ""
                : "; the known ones are " + known.stream().sorted().collect(Collectors.joining(", "));
    }

    /** @throws IllegalArgumentException with a message for the user */
    public static <E extends Enum<E>> E constant(String word, List<E> allowed) {
        for (E constant : allowed) {
            if (constant.name().equals(word)) {
                return constant;
            }
        }
        throw new IllegalArgumentException(Violation.quote(word) + " is not one of " + allowed);
    }

    /** Levenshtein's, one row at a time. */
    public static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
