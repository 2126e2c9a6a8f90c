package dev.taintd.problem;

/** One thing that is wrong with a body, and its place as a JSON pointer. */
public record Fault(String pointer, String detail) {

    private static final int LONGEST_QUOTE = 80;

    /** A user's text, cut to a length that a message can carry. */
    public static String quote(String text) {
        if (text.codePointCount(0, text.length()) <= LONGEST_QUOTE) {
            return '"' + text + '"';
        }
        return '"' + text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "…\"";
    }

    @Override
    public String toString() {
        return pointer.isEmpty() ? detail : pointer + ": " + detail;
    }
}
