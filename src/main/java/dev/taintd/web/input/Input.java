package dev.taintd.web.input;

import dev.taintd.json.Json;
import dev.taintd.model.Syntax;
import dev.taintd.model.Times;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/**
 * A cursor on one value of a document. A wrong value is noted as a fault and read as a placeholder, so that one
 * pass finds all faults; {@link #read} then refuses the whole. Missing, null and empty mean the same.
 */
public final class Input {

    private static final int MAX_FAULTS = 1000;
    private static final int MAX_MAP_ENTRIES = 2000;

    private final JsonNode json;
    private final @Nullable Input parent;
    private final String step;
    private final List<Violation> faults;

    /** The fields that have been asked for. */
    private final List<Input> asked = new ArrayList<>();

    private boolean faulty;

    private Input(JsonNode json, @Nullable Input parent, String step, List<Violation> faults) {
        this.json = json;
        this.parent = parent;
        this.step = step;
        this.faults = faults;
    }

    /** @throws ProblemException with every fault that the reader found */
    public static <T> T read(JsonNode document, Function<Input, T> reader) {
        List<Violation> faults = new ArrayList<>();
        T value = reader.apply(new Input(document, null, "", faults));
        if (!faults.isEmpty()) {
            throw ProblemException.invalid(faults);
        }
        return value;
    }

    public JsonNode json() {
        return json;
    }

    public boolean present() {
        return !json.isMissingNode()
                && !json.isNull()
                && !(json.isString() && json.stringValue().isEmpty());
    }

    /** Whether it was written at all, if only as an empty value. */
    public boolean written() {
        return !json.isMissingNode() && !json.isNull();
    }

    public Input get(String field) {
        if (present() && !json.isObject()) {
            wrongType("an object");
        }
        Input child = new Input(json.path(field), this, field, faults);
        asked.add(child);
        return child;
    }

    /** The value at a JSON pointer below this one. */
    public Input follow(String pointer) {
        Input reached = this;
        for (JsonPointer rest = JsonPointer.compile(pointer); !rest.matches(); rest = rest.tail()) {
            reached = reached.json.isArray()
                    ? reached.at(rest.getMatchingIndex())
                    : reached.get(rest.getMatchingProperty());
        }
        return reached;
    }

    /** Refuses every field that was not asked for, except these read-only ones. */
    public void rejectOthers(List<String> ignored) {
        if (json.has("kind") && json.has("metadata") && !knows("metadata")) {
            // Its other faults all follow from this one.
            faults.removeIf(other -> other.pointer().startsWith(pointer() + "/"));
            faults.add(
                    0,
                    new Violation(
                            pointer(),
                            "is a Kubernetes object, and this route takes taintd's own shape;"
                                    + " POST it to /v1/manifests to apply it, or to /v1/manifests/evaluations to evaluate it"));
            return;
        }
        for (String field : json.propertyNames()) {
            if (!knows(field) && !ignored.contains(field) && faults.size() < MAX_FAULTS) {
                new Input(json.path(field), this, field, faults).fault(unknown(field));
            }
        }
    }

    public void rejectOthers() {
        rejectOthers(List.of());
    }

    /** Only a value's first fault is kept: later ones follow from it, as do those inside a value of the wrong type. */
    public void fault(String detail) {
        boolean follows = faulty || (parent != null && parent.faulty && !parent.json.isContainer());
        faulty = true;
        if (!follows && faults.size() < MAX_FAULTS) {
            faults.add(new Violation(pointer(), detail));
        }
    }

    /** Anywhere in the document, so far. */
    boolean hasFaults() {
        return !faults.isEmpty();
    }

    public Input required() {
        if (!present()) {
            fault("is required");
        }
        return this;
    }

    /** Empty when absent. */
    public String text() {
        if (json.isString()) {
            return json.stringValue();
        }
        if (json.isBoolean() || json.isNumber()) {
            fault("must be a string, not %1$s: put it in quotes, as \"%1$s\"".formatted(json));
        } else if (present()) {
            wrongType("a string");
        }
        return "";
    }

    public String text(Syntax syntax) {
        String text = text();
        if (!text.isEmpty() && !syntax.accepts(text)) {
            fault(syntax.complaint(text));
        }
        return text;
    }

    public @Nullable String optionalText(Syntax syntax) {
        return present() ? text(syntax) : null;
    }

    public @Nullable String optionalText(int longest) {
        if (text().length() > longest) {
            fault("may have at most " + longest + " characters");
        }
        return present() ? text() : null;
    }

    public boolean flag(boolean otherwise) {
        if (present() && !json.isBoolean()) {
            wrongType("true or false", "true|false");
        }
        return json.isBoolean() ? json.booleanValue() : otherwise;
    }

    public @Nullable Long number(long least, long most) {
        if (!present()) {
            return null;
        }
        if (!json.isIntegralNumber()
                || !json.canConvertToLong()
                || json.longValue() < least
                || json.longValue() > most) {
            wrongType("a whole number from " + least + " to " + most, "-?\\d+");
            return least;
        }
        return json.longValue();
    }

    public @Nullable Integer integer(int least, int most) {
        Long number = number(least, most);
        return number == null ? null : number.intValue();
    }

    public @Nullable Instant time() {
        return parsed(Times::parse);
    }

    public <E extends Enum<E>> @Nullable E oneOf(List<E> allowed) {
        return parsed(text -> Spelling.constant(text, allowed));
    }

    /** Reads a string with a parser that complains by IllegalArgumentException. Null when absent or wrong. */
    public <T> @Nullable T parsed(Function<String, T> parser) {
        String text = text();
        try {
            return text.isEmpty() ? null : parser.apply(text);
        } catch (IllegalArgumentException wrong) {
            fault(String.valueOf(wrong.getMessage()));
            return null;
        }
    }

    public <T> List<T> list(int most, Function<Input, T> reader) {
        if (!json.isArray()) {
            if (present()) {
                wrongType("a list");
            }
            return List.of();
        }
        if (json.size() > most) {
            fault("has " + json.size() + " entries; the limit is " + most);
            return List.of();
        }
        List<T> items = new ArrayList<>(json.size());
        for (int index = 0; index < json.size(); index++) {
            items.add(reader.apply(at(index)));
        }
        return List.copyOf(items);
    }

    /** A list in which no two entries may have the same identity. */
    public <T> List<T> distinctList(int most, Function<Input, T> reader, Function<T, Object> identity, String rule) {
        Set<Object> seen = new HashSet<>();
        return list(most, entry -> {
            int faultsBefore = faults.size();
            T item = reader.apply(entry);
            if (faults.size() == faultsBefore && !seen.add(identity.apply(item))) {
                entry.fault("repeats an earlier entry: " + rule);
            }
            return item;
        });
    }

    /** An object with keys of the user's choosing, sorted by key. */
    public <T> Map<String, T> map(Predicate<String> validKey, Function<Input, T> reader) {
        if (present() && !json.isObject()) {
            wrongType("an object");
        }
        if (json.isEmpty() || !json.isObject()) {
            return Map.of();
        }
        if (json.size() > MAX_MAP_ENTRIES) {
            fault("has " + json.size() + " entries; the limit is " + MAX_MAP_ENTRIES);
            return Map.of();
        }
        Map<String, T> entries = new TreeMap<>();
        for (Map.Entry<String, JsonNode> property : json.properties()) {
            Input entry = new Input(property.getValue(), this, property.getKey(), faults);
            if (!validKey.test(property.getKey())) {
                entry.fault(Syntax.KEY.complaint(property.getKey()));
            }
            entries.put(property.getKey(), reader.apply(entry));
        }
        return Collections.unmodifiableMap(entries);
    }

    private boolean knows(String field) {
        for (Input child : asked) {
            if (child.step.equals(field)) {
                return true;
            }
        }
        return false;
    }

    /** A field that is one level too high is a commoner slip than one that is misspelt. */
    private String unknown(String field) {
        return asked.stream()
                .filter(child -> child.knows(field))
                .findFirst()
                .map(home -> "unknown field %s; it belongs inside %s"
                        .formatted(Violation.quote(field), Violation.quote(home.step)))
                .orElseGet(() -> Spelling.unknown(
                        "field",
                        field,
                        asked.stream().map(child -> child.step).distinct().toList()));
    }

    private Input at(int index) {
        return new Input(json.path(index), this, Integer.toString(index), faults);
    }

    private String pointer() {
        return parent == null ? "" : Json.pointer(parent.pointer(), step);
    }

    /** @param unquoted how a right value is written, since templates often put one in quotes */
    private void wrongType(String expected, String unquoted) {
        if (json.isString() && json.stringValue().matches(unquoted)) {
            fault("must be %s, not the string %s: leave out the quotes"
                    .formatted(expected, Violation.quote(json.stringValue())));
        } else {
            wrongType(expected);
        }
    }

    private void wrongType(String expected) {
        String got = json.isArray()
                ? "a list"
                : json.isObject()
                        ? "an object"
                        : json.isString() ? Violation.quote(json.stringValue()) : json.toString();
        fault("must be " + expected + ", not " + got);
    }
}
