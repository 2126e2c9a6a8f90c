package dev.taintd.kubernetes.api.reading;

import dev.taintd.problem.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A field selector, such as {@code spec.nodeName=gpu-1,status.phase!=Succeeded}. */
public record FieldSelector(List<Term> terms) {

    public static final String NAME = "metadata.name";
    public static final String NAMESPACE = "metadata.namespace";

    private static final Pattern TERM = Pattern.compile("([^!=]+)(!=|==|=)([^=\\x00]*)");

    public record Term(String field, boolean equal, String value) {

        boolean accepts(String actual) {
            return actual.equals(value) == equal;
        }
    }

    /** @throws IllegalArgumentException with a message for the user */
    static FieldSelector parse(String text, Set<String> otherFields) {
        List<Term> terms = new ArrayList<>();
        for (String clause : text.split(",", -1)) {
            if (clause.isEmpty()) {
                continue;
            }
            Matcher parts = TERM.matcher(clause);
            if (!parts.matches()) {
                throw new IllegalArgumentException(
                        Violation.quote(clause) + " is neither field=value nor field!=value");
            }
            String field = parts.group(1).strip();
            if (!field.equals(NAME) && !field.equals(NAMESPACE) && !otherFields.contains(field)) {
                throw new IllegalArgumentException("field label not supported: " + field);
            }
            terms.add(
                    new Term(field, !parts.group(2).equals("!="), parts.group(3).strip()));
        }
        return new FieldSelector(List.copyOf(terms));
    }

    /** The one value, not empty, that a field must have. A query can be narrowed by it. */
    public @Nullable String pinned(String field) {
        return terms.stream()
                .filter(term -> term.equal()
                        && term.field().equals(field)
                        && !term.value().isEmpty())
                .map(Term::value)
                .findFirst()
                .orElse(null);
    }

    boolean accepts(String field, String actual) {
        return terms.stream().allMatch(term -> !term.field().equals(field) || term.accepts(actual));
    }
}
