package dev.taintd.kubernetes.connector;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.json.Json;
import dev.taintd.model.Effect;
import dev.taintd.model.Taint;
import dev.taintd.model.WellKnown;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The part of a real node that taintd writes. Its marks and the annotation that lists them change in one patch, so a
 * crash cannot part them.
 *
 * @param taints as the cluster has them, with the cordon as its flag says
 * @param marks those of them that are taintd's
 * @param annotated what the annotation lists, which somebody may have edited
 */
record RealNode(
        String uid, String version, List<JsonNode> taints, boolean cordoned, List<Mark> marks, List<Mark> annotated) {

    static final String ANNOTATION = "taintd.dev/taints";

    private static final ObjectReader MARKS = Json.MAPPER.readerForListOf(Mark.class);

    /** @param earlier its marks stay taintd's although somebody has removed the annotation */
    static RealNode of(JsonNode object, @Nullable RealNode earlier) {
        String uid = object.at("/metadata/uid").stringValue("");
        List<JsonNode> taints = object.at("/spec/taints").valueStream().toList();
        boolean cordoned = object.at("/spec/unschedulable").booleanValue(false);
        List<Mark> annotated =
                read(object.at("/metadata/annotations").path(ANNOTATION).stringValue("[]"));
        Map<Taint, Mark> marks = new LinkedHashMap<>();
        Stream.concat(
                        annotated.stream(),
                        earlier == null || !earlier.uid.equals(uid) ? Stream.empty() : earlier.marks.stream())
                .filter(mark ->
                        mark.cordons() ? cordoned : taints.stream().anyMatch(taint -> is(taint, mark.identity())))
                .forEach(mark -> marks.putIfAbsent(mark.identity(), mark));
        return new RealNode(
                uid,
                object.at("/metadata/resourceVersion").stringValue(""),
                taints,
                cordoned,
                List.copyOf(marks.values()),
                annotated);
    }

    /** The node as it would be without taintd. It changes the object. */
    ObjectNode withoutMarks(ObjectNode object) {
        ObjectNode spec = object.withObjectProperty("spec").put("unschedulable", isCordonedByOthers());
        spec.putArray("taints").addAll(othersTaints(false));
        object.withObjectProperty("metadata").withObjectProperty("annotations").remove(ANNOTATION);
        return object;
    }

    /** Whether each of these keeps pods off it, by taintd's doing or the cluster's. */
    boolean isClosedBy(List<Mark> wanted) {
        return wanted.stream()
                .filter(mark -> mark.effect() == Effect.NoSchedule)
                .allMatch(mark ->
                        mark.cordons() ? cordoned : taints.stream().anyMatch(taint -> is(taint, mark.identity())));
    }

    /** The merge patch that gives it exactly these marks, but for those that the cluster has itself. Empty if it has them. */
    Optional<JsonNode> patchFor(List<Mark> wanted) {
        if (wanted.isEmpty() && marks.isEmpty() && annotated.isEmpty()) {
            return Optional.empty();
        }
        List<JsonNode> others = othersTaints(false);
        List<Mark> own = wanted.stream()
                .filter(mark -> mark.cordons()
                        ? !isCordonedByOthers()
                        : others.stream().noneMatch(taint -> is(taint, mark.identity())))
                .toList();
        if (own.equals(annotated) && own.equals(marks) && own.stream().allMatch(this::hasValueOf)) {
            return Optional.empty();
        }
        boolean cordons = isCordonedByOthers() || own.stream().anyMatch(Mark::cordons);
        ObjectNode patch = Json.MAPPER.createObjectNode();
        patch.putObject("metadata")
                .put("resourceVersion", version)
                .putObject("annotations")
                .put(ANNOTATION, own.isEmpty() ? null : Json.write(own));
        ArrayNode written = patch.putObject("spec")
                .put("unschedulable", cordons)
                .putArray("taints")
                .addAll(othersTaints(cordons));
        own.stream()
                .filter(mark -> !mark.cordons())
                .forEach(mark -> written.add(Json.tree(new Taint(mark.key(), mark.value(), mark.effect()))));
        return Optional.of(patch);
    }

    private boolean hasValueOf(Mark mark) {
        return mark.cordons()
                || taints.stream()
                        .anyMatch(taint -> is(taint, mark.identity())
                                && taint.path("value").stringValue("").equals(mark.value()));
    }

    private boolean isCordonedByOthers() {
        return cordoned && marks.stream().noneMatch(Mark::cordons);
    }

    /** @param withCordon keeps the taint that Kubernetes derives from the flag */
    private List<JsonNode> othersTaints(boolean withCordon) {
        return taints.stream()
                .filter(taint -> is(taint, WellKnown.CORDON)
                        ? withCordon
                        : marks.stream().noneMatch(mark -> is(taint, mark.identity())))
                .toList();
    }

    private static boolean is(JsonNode taint, Taint identity) {
        return taint.path("key").stringValue("").equals(identity.key())
                && taint.path("effect").stringValue("").equals(identity.effect().name());
    }

    /** One that somebody has spoilt lists nothing, so nothing is removed on its word. */
    private static List<Mark> read(String annotation) {
        try {
            List<Mark> listed = requireNonNullElse(MARKS.readValue(annotation), List.of());
            return listed.stream().allMatch(mark -> mark != null && mark.key() != null && mark.effect() != null)
                    ? listed
                    : List.of();
        } catch (JacksonException spoilt) {
            return List.of();
        }
    }
}
