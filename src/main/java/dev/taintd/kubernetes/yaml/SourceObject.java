package dev.taintd.kubernetes.yaml;

import dev.taintd.problem.Violation;
import tools.jackson.databind.JsonNode;

/** One object of a body: a document, or an item of a List. It knows the line of each of its values. */
public final class SourceObject {

    private final ObjectType type;
    private final Tree tree;
    private final int document;

    SourceObject(ObjectType type, Tree tree, int document) {
        this.type = type;
        this.tree = tree;
        this.document = document;
    }

    public ObjectType type() {
        return type;
    }

    /** Not to be changed: aliases share parts of it with other objects. */
    public JsonNode json() {
        return tree.json();
    }

    public Origin origin() {
        return new Origin(document, tree.line());
    }

    /**
     * The fault with the document and line of the value that it points at.
     *
     * @param title names the object
     */
    public Violation locate(Violation fault, String title) {
        Places.Place place = tree.places().nearest(tree.json(), fault.pointer());
        Origin origin = place == null ? origin() : new Origin(document, place.line());
        String reading = place == null ? "" : surprise(place.token());
        return new Violation(fault.pointer(), origin + " (" + title + "): " + fault.detail() + reading);
    }

    /** A fault shows the value that was read, and whoever wrote {@code no} would look in vain for {@code false}. */
    private static String surprise(Token token) {
        JsonNode value = token.value();
        boolean respelled =
                (value.isBoolean() || value.isNumber()) && !value.toString().equals(token.text());
        return respelled
                ? " (unquoted, %1$s is read as %2$s; \"%1$s\" is a string)".formatted(token.text(), value)
                : "";
    }
}
