package dev.taintd.kubernetes.translation;

import dev.taintd.json.Json;
import dev.taintd.problem.Violation;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * How many pods a template in an unknown kind makes, by the fields on the way down to it.
 *
 * @param stated whether any of those fields was a count
 * @param doubt the pointer to a field that looks like a count and was not understood
 */
record Copies(long number, boolean stated, @Nullable String doubt) {

    static final Copies UNKNOWN = new Copies(1, false, null);

    /** Each of these multiplies. */
    private static final List<String> FACTORS = List.of("count", "instances", "numOfHosts");

    private static final Set<String> UNDERSTOOD =
            Set.of("replicas", "minReplicas", "parallelism", "completions", "size", "count", "instances", "numOfHosts");

    /** A maximum is only a wish, and a limit or a threshold counts something else. */
    private static final Pattern LIKE_A_COUNT = Pattern.compile(
            "(?!max|.*(Limit|Threshold|Seconds)$)(?i:.*(replica|instances|count$|workers|members|nodes$|pods$|shards|servers|size$).*|num.*)");

    /** With the counts among this object's own fields. */
    Copies within(JsonNode object, String pointer) {
        long here = times(
                Math.max(read(object, "replicas", object.has("minReplicas") ? 0 : 1), read(object, "minReplicas", 0)),
                Math.min(read(object, "parallelism", 1), read(object, "completions", Integer.MAX_VALUE)));
        for (String factor : FACTORS) {
            here = times(here, read(object, factor, 1));
        }
        String suspect = object.propertyStream()
                .filter(field -> UNDERSTOOD.contains(field.getKey())
                        ? !field.getValue().isIntegralNumber()
                                && !field.getValue().isNull()
                        : field.getValue().isIntegralNumber()
                                && LIKE_A_COUNT.matcher(field.getKey()).matches())
                .map(field -> Json.pointer(pointer, field.getKey()))
                .findFirst()
                .orElse(doubt);
        return new Copies(
                times(number, here),
                stated
                        || UNDERSTOOD.stream()
                                .anyMatch(field -> object.path(field).isIntegralNumber()),
                suspect);
    }

    /** Where a group has a size, a leader's template makes one of its pods and the other template the rest. */
    int ofTemplate(JsonNode group, String template) {
        long leaders = group.has("leaderTemplate") ? 1 : 0;
        return (int) times(
                number,
                template.equals("leaderTemplate") ? 1 : Math.max(0, read(group, "size", 1 + leaders) - leaders));
    }

    /** Null if the number can be trusted. */
    @Nullable
    String caveat() {
        if (doubt != null) {
            return Violation.quote(doubt) + " may be its count, and is not evaluated";
        }
        return stated ? null : "it has no count that taintd knows, and is judged as one pod";
    }

    private static long read(JsonNode object, String field, long otherwise) {
        return Math.min(Integer.MAX_VALUE, Math.max(0, object.path(field).longValue(otherwise)));
    }

    private static long times(long one, long other) {
        return Math.min(Integer.MAX_VALUE, one * other);
    }
}
