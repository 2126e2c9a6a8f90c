package dev.taintd.kubernetes.translation;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.json.Json;
import dev.taintd.model.Constraint;
import dev.taintd.model.Disruption;
import dev.taintd.model.Meta;
import dev.taintd.model.NodeAffinity;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodTemplate;
import dev.taintd.model.Quantity;
import dev.taintd.model.Requirement;
import dev.taintd.model.SourceEnd;
import dev.taintd.model.Syntax;
import dev.taintd.model.Times;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.PodInput;
import dev.taintd.web.input.SelectorInput;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Reads Pods and pod templates. */
record PodTranslator(Legacy legacy, Remarks remarks) {

    private static final String DISRUPTION = "DisruptionTarget";
    private static final int MAX_MESSAGE_LENGTH = 1024;

    PodObject pod(Input in, String defaultNamespace) {
        Metadata metadata = new Metadata(in);
        Meta meta = metadata.namespaced(defaultNamespace);
        Input spec = in.get("spec");
        PodRequest request = new PodRequest(
                Meta.of(meta.ref(), meta.labels(), legacy.remaining(meta.annotations())),
                spec(spec, metadata, in.json().path("status"))
                        .with(read -> read.daemon = isDaemon(in.json().path("metadata"))),
                spec.get("nodeName").optionalText(Syntax.NAME),
                List.of(),
                ready(in.json().path("status")));
        Input status = in.get("status");
        PodObject.State state = state(status.get("phase").text(), metadata);
        return new PodObject(
                request,
                references(spec, status.json()),
                state,
                uid(in.json().at("/metadata/uid").stringValue("")),
                end(in, state));
    }

    PodTemplate template(Input in, Input specField) {
        Metadata metadata = new Metadata(in);
        PodSpec spec = spec(specField, metadata, MissingNode.getInstance());
        String node = specField.get("nodeName").optionalText(Syntax.NAME);
        return new PodTemplate(
                metadata.labels(),
                legacy.remaining(MetaInput.annotations(metadata.annotations())),
                node == null ? spec : spec.with(pinned -> pinned.nodeAffinity = onlyOn(node, spec.nodeAffinity())),
                null);
    }

    /** @param status says which claims Kubernetes has made from the templates */
    static References references(Input spec, JsonNode status) {
        JsonNode extended = status.path("extendedResourceClaimStatus");
        return new References(
                spec.get("resourceClaims")
                        .distinctList(
                                PodInput.MAX_CLAIMS,
                                entry -> claim(entry, status),
                                ClaimReference::name,
                                "claims must be unique by name"),
                extended.path("resourceClaimName")
                        .stringValueOpt()
                        .map(claim -> new References.ExtendedClaim(
                                claim,
                                extended.path("requestMappings")
                                        .valueStream()
                                        .map(mapping ->
                                                mapping.path("resourceName").stringValue(""))
                                        .collect(Collectors.toSet())))
                        .orElse(null),
                spec.get("schedulingGroup").get("podGroupName").optionalText(Syntax.NAME));
    }

    /** A daemon set's pod, or the mirror of a kubelet's static pod. */
    private static boolean isDaemon(JsonNode metadata) {
        return metadata.path("annotations").has("kubernetes.io/config.mirror")
                || metadata.path("ownerReferences")
                        .valueStream()
                        .map(owner -> owner.path("kind").stringValue(""))
                        .anyMatch(Set.of("DaemonSet", "Node")::contains);
    }

    private static String uid(String written) {
        return Syntax.UID.accepts(written) ? written : "";
    }

    private PodSpec spec(Input in, Metadata metadata, JsonNode status) {
        List<Constraint> notEvaluated = Unevaluated.inPodSpec(in.json(), remarks);
        Map<String, Quantity> requests = Requests.of(in, status);
        Map<String, Quantity> overhead = MetaInput.quantities(in.get("overhead"));
        return PodSpec.EMPTY.with(spec -> {
            spec.tolerations = legacy.tolerations(in.get("tolerations"), metadata.annotations(), remarks);
            spec.nodeAffinity = SelectorInput.nodeAffinity(in.get("affinity").get("nodeAffinity"));
            PodInput.readKubernetesFields(in, spec);
            spec.notEvaluated = notEvaluated;
            // A runtime class brings its overhead again at admission, and it must count only once.
            if (spec.runtimeClassName != null) {
                spec.overhead = overhead;
            } else {
                Requests.add(requests, overhead);
            }
            spec.requests = Collections.unmodifiableMap(requests);
        });
    }

    /** A pod has no Ready condition until its kubelet has seen it. Null if the status says nothing of it. */
    private static @Nullable Boolean ready(JsonNode status) {
        return StatusConditions.isTrue(status, "Ready")
                .or(() -> status.path("phase")
                        .stringValueOpt()
                        .filter("Pending"::equals)
                        .map(pending -> false))
                .or(() -> status.path("phase")
                        .stringValueOpt()
                        .filter("Running"::equals)
                        .map(running -> true))
                .orElse(null);
    }

    private static SourceEnd end(Input pod, PodObject.State state) {
        if (state != PodObject.State.TERMINATING && state != PodObject.State.ENDED) {
            return SourceEnd.GONE;
        }
        Instant stopBy = state == PodObject.State.ENDED
                ? null
                : requireNonNullElse(
                        pod.get("metadata").get("deletionTimestamp").parsed(Times::parse), Times.LAST);
        JsonNode status = pod.json().path("status");
        if (!StatusConditions.isTrue(status, DISRUPTION).orElse(false)) {
            return new SourceEnd(null, "", stopBy);
        }
        JsonNode condition = StatusConditions.find(status, DISRUPTION).orElseThrow();
        String given = condition.path("reason").stringValue("");
        String message = condition.path("message").stringValue("");
        return Stream.of(Disruption.Reason.values())
                .filter(known -> known.name().equals(given))
                .findFirst()
                .map(known -> new SourceEnd(known, Json.storable(message, MAX_MESSAGE_LENGTH), stopBy))
                .orElseGet(() -> new SourceEnd(
                        Disruption.Reason.DisruptionBySource,
                        Json.storable(given + ": " + message, MAX_MESSAGE_LENGTH),
                        stopBy));
    }

    private static PodObject.State state(String phase, Metadata metadata) {
        if (phase.equals("Succeeded") || phase.equals("Failed")) {
            return PodObject.State.ENDED;
        }
        if (metadata.beingDeleted()) {
            return PodObject.State.TERMINATING;
        }
        return phase.isEmpty() ? PodObject.State.WRITTEN : PodObject.State.LIVE;
    }

    private static ClaimReference claim(Input in, JsonNode status) {
        String name = in.get("name").required().text(Syntax.NAMESPACE);
        // Before Kubernetes 1.31 the two names stood under "source".
        Input source = in.json().has("source") ? in.get("source") : in;
        String claim = source.get("resourceClaimName").optionalText(Syntax.NAME);
        String template = source.get("resourceClaimTemplateName").optionalText(Syntax.NAME);
        if ((claim == null) == (template == null)) {
            in.fault("needs exactly one of resourceClaimName and resourceClaimTemplateName");
        }
        String generated = status.path("resourceClaimStatuses")
                .valueStream()
                .filter(made -> name.equals(made.path("name").stringValue(null)))
                .flatMap(made -> made.path("resourceClaimName").stringValueOpt().stream())
                .findFirst()
                .orElse(null);
        return new ClaimReference(name, claim != null ? claim : generated, template);
    }

    /** A template has no node of its own in taintd, so its nodeName narrows every term of its affinity. */
    private static NodeAffinity onlyOn(String node, @Nullable NodeAffinity affinity) {
        if (affinity == null || affinity.required() == null) {
            return NodeAffinity.pinnedTo(node, affinity);
        }
        Requirement named = Requirement.in(NodeAffinity.NAME_FIELD, node);
        List<NodeAffinity.Term> terms = affinity.required().nodeSelectorTerms().stream()
                .map(term ->
                        term.matchExpressions().isEmpty() && term.matchFields().isEmpty()
                                ? term
                                : new NodeAffinity.Term(
                                        term.matchExpressions(),
                                        Stream.concat(Stream.of(named), term.matchFields().stream())
                                                .toList()))
                .toList();
        return new NodeAffinity(new NodeAffinity.Required(terms), affinity.preferred());
    }
}
