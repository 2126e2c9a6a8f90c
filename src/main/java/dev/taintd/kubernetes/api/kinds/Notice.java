package dev.taintd.kubernetes.api.kinds;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.json.Json;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.model.Disruption;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Meta;
import dev.taintd.model.Pod;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Requirement;
import dev.taintd.store.feed.Event;
import dev.taintd.store.pod.PodEvent;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * An event of the feed, told as a Kubernetes Event. Those of nodes lie in the namespace default, as they do there.
 *
 * @param involved the node or pod that it is about
 */
record Notice(
        Meta meta, ApiResource about, Meta involved, boolean warning, String reason, String message, String actor) {

    static final String NODE_NAMESPACE = "default";

    private static final String TAINT_MANAGER = "TaintManagerEviction";
    private static final int MAX_PREFIX_LENGTH = 230;

    static final Set<String> POD_TYPES = Stream.of(
                    PodEvent.BOUND,
                    PodEvent.EVICTION_SCHEDULED,
                    PodEvent.EVICTION_CANCELLED,
                    PodEvent.EVICTION_HELD,
                    PodEvent.EVICTION_RELEASED,
                    PodEvent.EVICTED,
                    PodEvent.STOPPED,
                    PodEvent.FINISHED)
            .map(PodEvent::type)
            .collect(Collectors.toUnmodifiableSet());

    private record Words(boolean warning, String reason, String message) {

        static Words normal(String reason, String message) {
            return new Words(false, reason, message);
        }
    }

    /** Empty for an event that is not worth telling, such as a change of labels. */
    static Optional<Notice> of(Event event) {
        if (POD_TYPES.contains(event.type())) {
            Pod pod = event.readPod();
            return Optional.of(of(event, ApiResource.PODS, pod.meta(), aboutPod(event, pod)));
        }
        return Event.NODE_TYPES.contains(event.type())
                ? aboutNode(event)
                        .map(words ->
                                of(event, ApiResource.NODES, event.readNode().meta(), words))
                : Optional.empty();
    }

    /** The position in the feed that a notice's name ends with. */
    static Optional<Long> positionIn(String name) {
        return Optional.ofNullable(Requirement.integer(name.substring(name.lastIndexOf('.') + 1)));
    }

    String type() {
        return warning ? "Warning" : "Normal";
    }

    private static Notice of(Event event, ApiResource about, Meta involved, Words words) {
        String prefix = involved.name()
                .substring(0, Math.min(involved.name().length(), MAX_PREFIX_LENGTH))
                .replaceAll("[.-]+$", "");
        Meta meta = new Meta(
                String.format(Locale.ROOT, "%s.%016d", prefix, event.position().number()),
                requireNonNullElse(involved.namespace(), NODE_NAMESPACE),
                event.position().cursor(),
                Long.toString(event.position().number()),
                event.time(),
                Map.of(),
                Map.of(),
                null,
                List.of(),
                null);
        return new Notice(meta, about, involved, words.warning(), words.reason(), words.message(), event.actor());
    }

    private static Words aboutPod(Event event, Pod pod) {
        PodStatus status = pod.status();
        if (PodEvent.BOUND.is(event)) {
            return Words.normal("Scheduled", "Successfully assigned " + pod.ref() + " to " + status.nodeName());
        } else if (PodEvent.EVICTION_SCHEDULED.is(event)) {
            return Words.normal(
                    TAINT_MANAGER,
                    "Marking for deletion Pod " + pod.ref() + " at " + Given.time(requireNonNull(status.evictAt())));
        } else if (PodEvent.EVICTION_CANCELLED.is(event)) {
            return Words.normal(TAINT_MANAGER, "Cancelling deletion of Pod " + pod.ref());
        } else if (PodEvent.EVICTION_HELD.is(event)) {
            return new Words(true, "EvictionHeld", "Eviction of Pod " + pod.ref() + " is held by " + status.heldBack());
        } else if (PodEvent.EVICTION_RELEASED.is(event)) {
            return Words.normal("EvictionReleased", "Eviction of Pod " + pod.ref() + " is no longer held");
        } else if (PodEvent.EVICTED.is(event)) {
            Disruption cause = requireNonNull(status.disruption());
            return new Words(
                    true,
                    cause.reason().name(),
                    cause.message() + (cause.taint() == null ? "" : " (" + cause.taint() + ")"));
        }
        return Words.normal(
                PodEvent.STOPPED.is(event) ? "Stopped" : "Completed", "Pod " + pod.ref() + " no longer runs");
    }

    private static Optional<Words> aboutNode(Event event) {
        if (event.isDeletion()) {
            return Optional.of(Words.normal("RemovingNode", "Node " + event.subject() + " was deleted"));
        } else if (event.type().endsWith(".registered")) {
            return Optional.of(Words.normal("RegisteredNode", "Node " + event.subject() + " was registered"));
        }
        JsonNode data = Json.MAPPER.readTree(event.data());
        String changes = Stream.of("added", "removed")
                .flatMap(change -> data.path(change)
                        .valueStream()
                        .map(taint -> Json.MAPPER.treeToValue(taint, HeldTaint.class))
                        .filter(held -> held.inForceAt(event.time()))
                        .map(held -> change + " " + held.taint()))
                .collect(Collectors.joining(", "));
        return changes.isEmpty()
                ? Optional.empty()
                : Optional.of(Words.normal("TaintsChanged", event.actor() + " " + changes));
    }
}
