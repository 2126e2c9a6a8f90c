package dev.taintd.kubernetes.yaml;

import dev.taintd.json.Json;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;

/** Ends the reading at a line. It becomes a {@link ProblemException} where the document's number is known. */
final class DocumentException extends RuntimeException {

    private final ProblemType type;
    private final int line;

    private DocumentException(ProblemType type, int line, String detail) {
        super(detail, null, false, false);
        this.type = type;
        this.line = line;
    }

    static DocumentException unreadable(int line, String detail) {
        return new DocumentException(ProblemType.UNREADABLE, line, detail);
    }

    static DocumentException invalid(int line, String detail) {
        return new DocumentException(ProblemType.INVALID, line, detail);
    }

    static DocumentException tooLarge(int line, String detail) {
        return new DocumentException(ProblemType.TOO_LARGE, line, detail);
    }

    static DocumentException tooDeep(int line) {
        return invalid(line, "the nesting is deeper than " + Json.MAX_DEPTH + " levels");
    }

    static DocumentException valueTooLong(int line) {
        return invalid(line, "one value may have at most " + Limits.CHARACTERS_PER_VALUE + " characters");
    }

    boolean isSyntax() {
        return type == ProblemType.UNREADABLE;
    }

    int line() {
        return line;
    }

    ProblemException inDocument(int document) {
        String detail = new Origin(document, line) + ": " + getMessage();
        return type == ProblemType.INVALID ? ProblemException.invalid("", detail) : type.because(detail);
    }
}
