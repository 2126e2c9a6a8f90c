package dev.taintd.web.input;

import dev.taintd.problem.Violation;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Messages for words that are not known, with the nearest one that is. */
public final class Spelling {

    private static final int MAX_COMPARED_LENGTH = 64;

    private Spelling() {}

    public static String unknown(String what, String word, Collection<String> known) {
        String start =
                word.substring(0, Math.min(word.length(), MAX_COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
        String advice = known.stream()
                .min(Comparator.comparingInt(candidate -> distance(start, candidate.toLowerCase(Locale.ROOT))))
                .map(nearest -> "; the nearest known one is " + Violation.quote(nearest))
                .orElse("; none is taken here");
        return "unknown " + what + " " + Violation.quote(word) + advice;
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
