package dev.taintd.problem;

import io.swagger.v3.oas.annotations.media.Schema;

@Schema(name = "Fault", description = "One thing that is wrong with a body.")
public record Violation(
        @Schema(description = "Its place, as a JSON pointer.")
        String pointer,

        String detail) {

    private static final int MAX_QUOTE_LENGTH = 80;

    /** A user's text, cut to a length that a message can carry. */
    public static String quote(String text) {
        if (text.codePointCount(0, text.length()) <= MAX_QUOTE_LENGTH) {
            return '"' + text + '"';
        }
        return '"' + text.substring(0, text.offsetByCodePoints(0, MAX_QUOTE_LENGTH)) + "…\"";
    }

    @Override
    public String toString() {
        return pointer.isEmpty() ? detail : pointer + ": " + detail;
    }
}
