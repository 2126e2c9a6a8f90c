package dev.taintd.kubernetes.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.kubernetes.api.kinds.Editable;
import dev.taintd.kubernetes.api.kinds.PodActions;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Bodies;
import dev.taintd.kubernetes.api.protocol.Replies;
import dev.taintd.kubernetes.api.protocol.Status;
import dev.taintd.kubernetes.api.protocol.WriteOptions;
import dev.taintd.kubernetes.api.reading.Reads;
import dev.taintd.kubernetes.api.reading.Source;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

/** The collections, their members, and a pod's two subresources. */
@Hidden
@RestController
class ObjectController {

    private static final String POD = "/api/v1/namespaces/{namespace}/pods/{name}";

    private final Map<ApiResource, Source<?>> kinds;
    private final Reads reads;
    private final Writes writes;
    private final PodActions actions;

    ObjectController(List<Source<?>> kinds, Reads reads, Writes writes, PodActions actions) {
        this.kinds = kinds.stream().collect(Collectors.toUnmodifiableMap(Source::resource, kind -> kind));
        this.reads = reads;
        this.writes = writes;
        this.actions = actions;
    }

    @RequestMapping({
        "/api/v1/{resource}",
        "/api/v1/{resource}/{name}",
        "/api/v1/namespaces/{namespace}/{resource}",
        "/api/v1/namespaces/{namespace}/{resource}/{name}",
        "/apis/{group}/v1/{resource}",
        "/apis/{group}/v1/namespaces/{namespace}/{resource}",
        "/apis/{group}/v1/namespaces/{namespace}/{resource}/{name}"
    })
    void serve(@PathVariable Map<String, String> variables, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Target target = Target.of(request, variables);
        Source<?> source = requireNonNull(kinds.get(target.resource()));
        if (request.getMethod().equals("GET")) {
            reads.answer(source, target.ref(), request, response);
            return;
        }
        if (!(source instanceof Editable<?> kind)
                || (target.resource().namespaced() && target.ref().namespace() == null)) {
            throw notAllowed(request);
        }
        switch (request.getMethod() + (target.ref().name().isEmpty() ? " collection" : " member")) {
            case "POST collection" -> writes.create(kind, target, request, response);
            case "PUT member" -> writes.replace(kind, target, request, response);
            case "PATCH member" -> writes.patch(kind, target, request, response);
            case "DELETE member" -> writes.delete(kind, target, request, response);
            default -> throw notAllowed(request);
        }
    }

    /** The collection is the older way to bind, and names the pod in the body. */
    @PostMapping({POD + "/binding", "/api/v1/namespaces/{namespace}/bindings"})
    void bind(
            @PathVariable String namespace,
            @PathVariable(required = false) @Nullable String name,
            HttpServletRequest request,
            HttpServletResponse response)
            throws IOException {
        ObjectNode binding = Bodies.object(request, "Binding");
        Ref ref = new Ref(
                namespace, requireNonNullElse(name, binding.at("/metadata/name").stringValue("")));
        Target.of(request, ApiResource.PODS, ref).requireNamedBy(binding);
        actions.bind(ref, binding, WriteOptions.of(request));
        Replies.send(response, 201, Status.created());
    }

    @PostMapping(POD + "/eviction")
    void evict(
            @PathVariable String namespace,
            @PathVariable String name,
            HttpServletRequest request,
            HttpServletResponse response)
            throws IOException {
        Target target = Target.of(request, ApiResource.PODS, new Ref(namespace, name));
        ObjectNode eviction = Bodies.object(request, "Eviction");
        target.requireNamedBy(eviction);
        actions.evict(target.ref(), WriteOptions.of(request, eviction.path("deleteOptions")));
        Replies.send(response, 201, Status.created());
    }

    /** Without this the native API would answer, in a form that kubectl cannot print. */
    @RequestMapping({"/api/**", "/apis/**", "/openapi/**", "/version/**"})
    void unknown() {
        throw Target.unknown();
    }

    private static ProblemException notAllowed(HttpServletRequest request) {
        return ProblemType.METHOD_NOT_ALLOWED.because(
                "taintd does not serve " + request.getMethod() + " on this resource");
    }
}
