package dev.taintd.manifest.document;

import dev.taintd.input.Json;
import dev.taintd.problem.Problem;
import dev.taintd.problem.ProblemType;

/** Ends the reading at a line. It becomes a {@link Problem} where the document's number is known. */
final class Flaw extends RuntimeException {

    private final ProblemType type;
    private final int line;

    private Flaw(ProblemType type, int line, String detail) {
        super(detail, null, false, false);
        this.type = type;
        this.line = line;
    }

    static Flaw unreadable(int line, String detail) {
        return new Flaw(ProblemType.UNREADABLE, line, detail);
    }

    static Flaw invalid(int line, String detail) {
        return new Flaw(ProblemType.INVALID, line, detail);
    }

    static Flaw tooLarge(int line, String detail) {
        return new Flaw(ProblemType.TOO_LARGE, line, detail);
    }

    static Flaw tooDeep(int line) {
        return invalid(line, "the nesting is deeper than " + Json.MAX_DEPTH + " levels");
    }

    static Flaw valueTooLong(int line) {
        return invalid(line, "one value may have at most " + Limits.CHARACTERS_PER_VALUE + " characters");
    }

    boolean isSyntax() {
        return type == ProblemType.UNREADABLE;
    }

    int line() {
        return line;
    }

    Problem inDocument(int document) {
        String detail = new Origin(document, line) + ": " + getMessage();
        return type == ProblemType.INVALID ? Problem.invalid("", detail) : type.because(detail);
    }
}
