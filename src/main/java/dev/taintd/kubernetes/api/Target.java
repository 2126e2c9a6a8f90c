package dev.taintd.kubernetes.api;

import dev.taintd.json.Json;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Bodies;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a request's URL points at.
 *
 * @param ref its name is empty for a collection
 */
record Target(ApiResource resource, Ref ref) {

    /** Reads the route's variables, and remembers the result for {@link StatusExceptionHandler}. */
    static Target of(HttpServletRequest request, Map<String, String> variables) {
        String namespace = variables.get("namespace");
        String name = variables.getOrDefault("name", "");
        ApiResource resource = ApiResource.inGroup(variables.getOrDefault("group", "")).stream()
                .filter(served -> served.plural().equals(variables.get("resource")))
                .filter(served -> served.namespaced() ? namespace != null || name.isEmpty() : namespace == null)
                .findFirst()
                .orElseThrow(Target::unknown);
        return of(request, resource, new Ref(namespace, name));
    }

    static Target of(HttpServletRequest request, ApiResource resource, Ref ref) {
        Target target = new Target(resource, ref);
        request.setAttribute(Target.class.getName(), target);
        if (ref.namespace() != null && !Syntax.NAMESPACE.accepts(ref.namespace())) {
            throw ApiResource.NAMESPACES.notFound(ref.namespace());
        }
        if (!Json.isStorable(ref.name())) {
            throw resource.notFound(ref.name());
        }
        return target;
    }

    static Optional<Target> remembered(HttpServletRequest request) {
        return Optional.ofNullable((Target) request.getAttribute(Target.class.getName()));
    }

    static ProblemException unknown() {
        return ProblemType.NOT_FOUND.because("the server could not find the requested resource");
    }

    /** The member of this collection that a body names. */
    Target member(HttpServletRequest request, String name) {
        return of(request, resource, new Ref(ref.namespace(), name));
    }

    /** Makes an object say the name and the namespace that the URL does. */
    void claim(ObjectNode object) {
        Bodies.requireKind(object, resource.kind());
        Bodies.requireAgreement("API version", object.path("apiVersion"), resource.apiVersion());
        requireNamedBy(object);
        ObjectNode metadata = object.withObjectProperty("metadata").put("name", ref.name());
        if (ref.namespace() != null) {
            metadata.put("namespace", ref.namespace());
        }
    }

    void requireNamedBy(JsonNode object) {
        Bodies.requireAgreement("name", object.at("/metadata/name"), ref.name());
        if (ref.namespace() != null) {
            Bodies.requireAgreement("namespace", object.at("/metadata/namespace"), ref.namespace());
        }
    }
}
