package dev.taintd.kubernetes.translation;

import dev.taintd.json.Json;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import dev.taintd.web.input.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/**
 * Finds fields that bear on placement and are misspelt or at the wrong level. Passing over one would change a verdict in
 * silence. Any other unknown field may be a newer Kubernetes', and is left alone.
 */
public final class Slips {

    /** From this length, a name is told by its likeness at any level. */
    private static final int DISTINCTIVE_LENGTH = 10;

    private final List<String> bearing;
    private final String root;
    private final List<Violation> faults = new ArrayList<>();

    private Slips(List<String> bearing, String root) {
        this.bearing = bearing;
        this.root = root;
    }

    /** @throws ProblemException with every slip and its right place */
    public static void refuse(JsonNode object, String kind, String apiVersion) {
        Shapes.of(kind, apiVersion).ifPresent(shape -> refuse(object, shape, ""));
    }

    /** @param pointer where the shape begins in its object */
    static void refuse(JsonNode part, Shapes.Shape shape, String pointer) {
        Slips slips = new Slips(
                shape.bearing(), pointer.isEmpty() ? "" : pointer.substring(1).replace('/', '.') + ".");
        slips.walk(part, shape.type(), pointer);
        if (!slips.faults.isEmpty()) {
            throw ProblemException.invalid(slips.faults);
        }
    }

    private void walk(JsonNode json, FieldType type, String pointer) {
        if (type.form() == FieldType.Form.LIST) {
            for (int index = 0; json.isArray() && index < json.size(); index++) {
                walk(json.path(index), type.element(), pointer + "/" + index);
            }
        } else if (type.form() == FieldType.Form.OBJECT && !type.fields().isEmpty()) {
            json.forEachEntry((name, value) -> {
                FieldType known = type.fields().get(name);
                if (known == null) {
                    judge(name, value, type, Json.pointer(pointer, name));
                } else if (value.isContainer()) {
                    walk(value, known, Json.pointer(pointer, name));
                }
            });
        }
    }

    /** Charts often render an empty value, and nothing is lost with that. */
    private void judge(String name, JsonNode value, FieldType parent, String pointer) {
        if (value.isNull() || (value.isContainer() && value.isEmpty())) {
            return;
        }
        if (name.equals("spec") && parent.name().equals("PriorityClass")) {
            faults.add(new Violation(pointer, "a PriorityClass has no spec; its value stands at the top level"));
        } else if (name.contains("/") && parent.name().equals("ResourceRequirements")) {
            faults.add(new Violation(pointer, "is at the wrong level; it belongs under requests or limits"));
        } else {
            bearing.stream()
                    .filter(path -> resembles(name, last(path), parent.fields().containsKey(last(path))))
                    .min(Comparator.comparing((String path) -> !last(path).equals(name))
                            .thenComparing(path -> !parent.fields().containsKey(last(path))))
                    .ifPresent(path -> faults.add(new Violation(
                            pointer,
                            last(path).equals(name)
                                    ? "is at the wrong level; it belongs at " + root + path
                                    : "unknown field " + Violation.quote(name) + "; the nearest known one is "
                                            + (parent.fields().containsKey(last(path))
                                                    ? Violation.quote(last(path))
                                                    : root + path))));
        }
    }

    private static boolean resembles(String written, String known, boolean belongsHere) {
        if (Math.abs(written.length() - known.length()) > 3) {
            return false;
        }
        int allowed =
                known.length() >= DISTINCTIVE_LENGTH || (belongsHere && known.length() > 5) ? 2 : belongsHere ? 1 : 0;
        return Spelling.distance(
                        written.replaceAll("[-_]", "").toLowerCase(Locale.ROOT), known.toLowerCase(Locale.ROOT))
                <= allowed;
    }

    private static String last(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }
}
