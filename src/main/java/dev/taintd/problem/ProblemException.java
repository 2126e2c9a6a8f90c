package dev.taintd.problem;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A refusal. It is an answer and no failure, so it carries no stack trace. */
public final class ProblemException extends RuntimeException {

    private final ProblemType type;
    private final List<Violation> faults;
    private final Map<String, Object> extensions;

    ProblemException(ProblemType type, String detail, List<Violation> faults, Map<String, Object> extensions) {
        super(detail, null, false, false);
        this.type = type;
        this.faults = faults;
        this.extensions = extensions;
    }

    public static ProblemException invalid(String pointer, String detail) {
        return invalid(List.of(new Violation(pointer, detail)));
    }

    public static ProblemException invalid(List<Violation> faults) {
        String more = faults.size() > 1 ? " (and " + (faults.size() - 1) + " more)" : "";
        return new ProblemException(ProblemType.INVALID, faults.get(0) + more, List.copyOf(faults), Map.of());
    }

    public static ProblemException notFound(String kind, Object name) {
        return ProblemType.NOT_FOUND.because(kind + " " + Violation.quote(name.toString()) + " does not exist");
    }

    /** Adds a member to the problem document, such as the verdict behind a refused binding. */
    public ProblemException with(String member, Object value) {
        Map<String, Object> extended = new LinkedHashMap<>(extensions);
        extended.put(member, value);
        return new ProblemException(type, detail(), faults, extended);
    }

    /** Says which part of a larger request was refused. */
    public ProblemException within(String part) {
        List<Violation> placed = faults.stream()
                .map(fault -> new Violation(fault.pointer(), part + ": " + fault.detail()))
                .toList();
        return new ProblemException(type, part + ": " + detail(), placed, extensions);
    }

    /** For the faults of a value that lies at this pointer of the body. */
    public ProblemException under(String pointer) {
        return faults.isEmpty()
                ? this
                : invalid(faults.stream()
                        .map(fault -> new Violation(pointer + fault.pointer(), fault.detail()))
                        .toList());
    }

    public ProblemType type() {
        return type;
    }

    public String detail() {
        return requireNonNull(getMessage());
    }

    public List<Violation> faults() {
        return faults;
    }

    public Map<String, Object> extensions() {
        return extensions;
    }
}
