package dev.taintd.kubernetes.api.kinds;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.json.Json;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Column;
import dev.taintd.model.AddedToleration;
import dev.taintd.model.Disruption;
import dev.taintd.model.Owner;
import dev.taintd.model.Ownership;
import dev.taintd.model.Pod;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** How a pod looks as a Kubernetes object. */
final class PodObjects {

    static final List<Column<PodItem>> COLUMNS = List.of(
            Column.of("Name", item -> item.pod().name()),
            Column.of("Ready", PodObjects::readiness),
            Column.of("Status", PodObjects::summary),
            Column.of("Restarts", item -> 0),
            Column.age("Age", item -> item.pod().meta()),
            Column.wide("Node", PodItem::nodeName),
            new Column<>("Time Left", true, PodObjects::timeLeft),
            Column.wide("Held By", item -> Objects.toString(item.pod().status().heldBack(), "")));

    private record OwnerReference(String apiVersion, Owner.Kind kind, String name, String uid, boolean controller) {}

    private PodObjects() {}

    static ObjectNode show(PodItem item) {
        Pod pod = item.pod();
        ObjectNode object = Given.show(ApiResource.PODS, pod.meta());
        ObjectNode spec = item.givenSpec();
        object.set("spec", spec);
        PodSpecs.show(spec, Given.TRANSLATOR.pod(object).value().request().spec(), pod.spec());
        if (pod.status().nodeName() != null) {
            spec.put("nodeName", pod.status().nodeName());
        }
        showOwner(object.withObjectProperty("metadata"), item);
        showDeletion(object.withObjectProperty("metadata"), pod.status());
        ObjectNode status = object.putObject("status").put("phase", item.phase());
        status.set("conditions", Json.tree(conditions(item)));
        if (pod.status().heldBy() != null) {
            // kubectl describe prints these two, and of a condition only its type.
            status.put("reason", "EvictionHeld")
                    .put("message", "Held by " + pod.status().heldBack());
        }
        if (pod.status().nominatedNodeName() != null) {
            status.put("nominatedNodeName", pod.status().nominatedNodeName());
        }
        if (pod.status().boundAt() != null) {
            status.put("startTime", Given.time(pod.status().boundAt()));
        }
        return object;
    }

    /** Without the tolerations that admission added. They stay in any update, whether it lists them or not. */
    static ObjectNode showAsApplied(PodItem item) {
        ObjectNode object = show(item);
        if (object.at("/spec/tolerations") instanceof ArrayNode tolerations) {
            item.pod().spec().addedTolerations().stream()
                    .map(AddedToleration::index)
                    .sorted(Comparator.reverseOrder())
                    .forEach(tolerations::remove);
        }
        return withoutStandIn(object, item);
    }

    static ObjectNode withoutStandIn(ObjectNode object, PodItem item) {
        PodSpecs.dropStandIn(object.withObjectProperty("spec"), item.givenSpec());
        return object;
    }

    private static void showOwner(ObjectNode metadata, PodItem item) {
        Ownership ownership = item.pod().ownership();
        if (ownership != null) {
            Owner owner = ownership.owner();
            String apiVersion = owner.kind() == Owner.Kind.Job ? "batch/v1" : ApiResource.DAEMONSETS.apiVersion();
            String uid = item.controller() == null ? "" : item.controller().uid();
            metadata.set(
                    "ownerReferences",
                    Json.tree(List.of(new OwnerReference(apiVersion, owner.kind(), owner.name(), uid, true))));
        }
    }

    private static void showDeletion(ObjectNode metadata, PodStatus status) {
        Disruption disruption = status.disruption();
        if (disruption != null) {
            Instant deadline = requireNonNullElse(status.stopBy(), disruption.time());
            metadata.put("deletionTimestamp", Given.time(deadline))
                    .put("deletionGracePeriodSeconds", Times.secondsUntil(deadline, disruption.time()));
        }
    }

    private static List<Condition> conditions(PodItem item) {
        PodStatus status = item.pod().status();
        List<Condition> conditions = new ArrayList<>();
        if (status.disruption() != null) {
            Disruption cause = status.disruption();
            conditions.add(Condition.of("DisruptionTarget", true, cause.time())
                    .because(cause.reason().name(), cause.message()));
        }
        if (status.evictAt() != null) {
            conditions.add(Condition.of("taintd.dev/EvictionScheduled", true, null)
                    .because("NoExecuteTaint", "To be evicted at " + Given.time(status.evictAt())));
        }
        if (status.heldBy() != null) {
            conditions.add(Condition.of("taintd.dev/EvictionHeld", true, status.evictAt())
                    .because(status.heldBy().name(), "Held by " + status.heldBack()));
        }
        if (status.nodeName() == null) {
            conditions.add(Condition.of("PodScheduled", false, item.pod().meta().createdAt())
                    .because("Unschedulable", requireNonNullElse(item.pendingReason(), "")));
        } else {
            boolean ready = item.pod().bound() && status.ready();
            conditions.add(Condition.of("Ready", ready, ready ? status.boundAt() : status.endedAt()));
            conditions.add(Condition.of("PodScheduled", true, status.boundAt()));
        }
        return conditions;
    }

    private static String summary(PodItem item) {
        return switch (item.pod().status().phase()) {
            case Pending, Bound -> item.phase();
            case Evicted -> "Terminating";
            case Finished -> "Completed";
        };
    }

    private static String readiness(PodItem item) {
        int containers = Math.max(1, item.givenSpec().path("containers").size());
        return (item.pod().bound() && item.pod().status().ready() ? containers : 0) + "/" + containers;
    }

    private static String timeLeft(PodItem item, Instant now) {
        Instant evictAt = item.pod().status().evictAt();
        return evictAt == null ? Column.NONE : Column.span(Times.secondsUntil(evictAt, now));
    }
}
