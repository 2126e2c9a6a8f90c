package dev.taintd.kubernetes.api.protocol;

import dev.taintd.json.Json;
import dev.taintd.kubernetes.translation.FieldType;
import dev.taintd.kubernetes.translation.Shapes;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.node.ObjectNode;

/** The kinds that the door serves, by the names that Kubernetes gives them. */
public enum ApiResource {
    NODES("", "Node", "no", false),
    PODS("", "Pod", "po", true),
    NAMESPACES("", "Namespace", "ns", false),
    EVENTS("", "Event", "ev", true),
    DAEMONSETS("apps", "DaemonSet", "ds", true),
    PODDISRUPTIONBUDGETS("policy", "PodDisruptionBudget", "pdb", true);

    public static final String VERSION = "v1";

    private final String group;
    private final String kind;
    private final String shortName;
    private final boolean namespaced;

    ApiResource(String group, String kind, String shortName, boolean namespaced) {
        this.group = group;
        this.kind = kind;
        this.shortName = shortName;
        this.namespaced = namespaced;
    }

    /** @param group empty for the core group */
    public static List<ApiResource> inGroup(String group) {
        return Arrays.stream(values())
                .filter(resource -> resource.group.equals(group))
                .toList();
    }

    public String group() {
        return group;
    }

    public String kind() {
        return kind;
    }

    public String plural() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String shortName() {
        return shortName;
    }

    public boolean namespaced() {
        return namespaced;
    }

    public FieldType shape() {
        return Shapes.of(kind, apiVersion()).orElseThrow().type();
    }

    public boolean writable() {
        return this != EVENTS;
    }

    public String apiVersion() {
        return group.isEmpty() ? VERSION : group + "/" + VERSION;
    }

    /** An object of this kind with nothing in it yet. */
    public ObjectNode newObject() {
        return Json.MAPPER.createObjectNode().put("kind", kind).put("apiVersion", apiVersion());
    }

    /** Such as {@code daemonsets.apps "agent"}, as Kubernetes names an object in a message. */
    public String describe(String name) {
        return plural() + (group.isEmpty() ? "" : "." + group) + " " + Violation.quote(name);
    }

    public ProblemException notFound(String name) {
        return ProblemType.NOT_FOUND.because(describe(name) + " not found");
    }

    public ProblemException alreadyExists(String name) {
        return ProblemType.ALREADY_EXISTS.because(describe(name) + " already exists");
    }

    public ProblemException conflict(String name, String cause) {
        return ProblemType.CONFLICT.because("Operation cannot be fulfilled on " + describe(name) + ": " + cause);
    }
}
