package dev.taintd.problem;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A refusal. It is an answer and no failure, so it carries no stack trace. */
public final class Problem extends RuntimeException {

    private final ProblemType type;
    private final List<Fault> faults;
    private final Map<String, Object> extensions;

    Problem(ProblemType type, String detail, List<Fault> faults, Map<String, Object> extensions) {
        super(detail, null, false, false);
        this.type = type;
        this.faults = faults;
        this.extensions = extensions;
    }

    public static Problem invalid(String pointer, String detail) {
        return invalid(List.of(new Fault(pointer, detail)));
    }

    public static Problem invalid(List<Fault> faults) {
        String more = faults.size() > 1 ? " (and " + (faults.size() - 1) + " more)" : "";
        return new Problem(ProblemType.INVALID, faults.get(0) + more, List.copyOf(faults), Map.of());
    }

    public static Problem notFound(String kind, Object name) {
        return ProblemType.NOT_FOUND.because(kind + " " + Fault.quote(name.toString()) + " does not exist");
    }

    /** Adds a member to the problem document, such as the verdict behind a refused binding. */
    public Problem with(String member, Object value) {
        Map<String, Object> extended = new LinkedHashMap<>(extensions);
        extended.put(member, value);
        return new Problem(type, detail(), faults, extended);
    }

    /** Says which part of a larger request was refused. */
    public Problem within(String part) {
        List<Fault> placed = faults.stream()
                .map(fault -> new Fault(fault.pointer(), part + ": " + fault.detail()))
                .toList();
        return new Problem(type, part + ": " + detail(), placed, extensions);
    }

    public ProblemType type() {
        return type;
    }

    public String detail() {
        return requireNonNull(getMessage());
    }

    public List<Fault> faults() {
        return faults;
    }

    public Map<String, Object> extensions() {
        return extensions;
    }
}
