package dev.taintd.kubernetes.yaml;

import tools.jackson.databind.JsonNode;

/** An object's {@code apiVersion} and {@code kind}; each is empty when it has none. */
public record ObjectType(String apiVersion, String kind) {

    static final ObjectType NONE = new ObjectType("", "");

    private static final String LIST = "List";

    static ObjectType of(JsonNode object) {
        return new ObjectType(
                object.path("apiVersion").stringValue(""), object.path("kind").stringValue(""));
    }

    /** Empty for the core group. */
    public String group() {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }

    boolean isList() {
        return kind.endsWith(LIST);
    }

    /** The items of a NodeList are Nodes, and do not say so themselves. */
    ObjectType ofItems() {
        return isList() ? new ObjectType(apiVersion, kind.substring(0, kind.length() - LIST.length())) : NONE;
    }
}
