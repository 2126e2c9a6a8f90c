package dev.taintd.alert;

import dev.taintd.access.Caller;
import dev.taintd.access.Digests;
import dev.taintd.json.Json;
import dev.taintd.model.Syntax;
import dev.taintd.model.Times;
import dev.taintd.problem.Violation;
import dev.taintd.web.input.TaintInput;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

@Schema(
        description = "One alert. Its other fields are ignored.",
        requiredProperties = {"status", "labels"})
record Alert(
        @Schema(description = "`firing` or `resolved`.") String status,

        @Schema(description = "Without it, one is made from the labels.")
        String fingerprint,

        @Schema(description = "`alertname`, `taint`, and those for the node and the device are read.")
        Map<String, String> labels,

        @Schema(description = "`summary` is read.") Map<String, String> annotations,

        @Schema(description = "With `endsAt`, it tells a late notification from news.") @Nullable
        Instant startsAt,

        @Nullable Instant endsAt) {

    private static final int MAX_FINGERPRINT_LENGTH = 64;

    /** It never refuses, so that a faulty alert can be skipped alone. */
    static Alert read(JsonNode json, AlertOptions options) {
        JsonNode labels = json.path("labels");
        String fingerprint = text(json.path("fingerprint"));
        return new Alert(
                text(json.path("status")),
                fingerprint.isEmpty()
                        ? Digests.of(labels.propertyStream()
                                .map(label -> label.getKey() + "=" + label.getValue())
                                .sorted())
                        : fingerprint,
                texts(labels, options.nodeLabel(), options.deviceLabel(), "taint", "alertname"),
                texts(json.path("annotations"), "summary"),
                time(json.path("startsAt")),
                time(json.path("endsAt")));
    }

    boolean isResolved() {
        return status.equals("resolved");
    }

    void requireKnownStatus() {
        if (!isResolved() && !status.equals("firing")) {
            throw new IllegalArgumentException(
                    "its status " + Violation.quote(status) + " is neither firing nor resolved");
        }
    }

    String holder(Caller caller) {
        if (fingerprint.length() > MAX_FINGERPRINT_LENGTH || !Syntax.UID.accepts(fingerprint)) {
            throw new IllegalArgumentException(
                    "its fingerprint must be 1 to " + MAX_FINGERPRINT_LENGTH + " letters and digits");
        }
        return caller.name() + "/" + fingerprint;
    }

    /** False for one that only pauses a drain. */
    boolean asksForTaint(AlertOptions options) {
        return options.pauseDrain().isEmpty()
                || !options.taint().isEmpty()
                || (labels.containsKey("taint") && labels.containsKey(options.nodeLabel()));
    }

    String host(AlertOptions options) {
        String host = labels.get(options.nodeLabel());
        if (host == null) {
            throw new IllegalArgumentException("it has no label " + Violation.quote(options.nodeLabel()));
        }
        return host;
    }

    /** Null for the whole node. */
    @Nullable
    String device(AlertOptions options) {
        String device = options.deviceLabel().equals(AlertOptions.NO_DEVICE) ? null : labels.get(options.deviceLabel());
        return device == null ? null : options.devicePrefix() + device;
    }

    /** Each as {@code key=value:Effect}. */
    List<String> taints(AlertOptions options) {
        List<String> taints = labels.containsKey("taint") ? List.of(labels.get("taint")) : options.taint();
        if (taints.isEmpty()) {
            throw new IllegalArgumentException("it has no label \"taint\", and the call has no parameter taint");
        }
        return taints;
    }

    @Nullable
    String reason() {
        String reason = Stream.of(labels.get("alertname"), annotations.get("summary"))
                .filter(Objects::nonNull)
                .collect(Collectors.joining(": "));
        return reason.isEmpty() ? null : Json.storable(reason, TaintInput.MAX_REASON_LENGTH);
    }

    private static Map<String, String> texts(JsonNode object, String... names) {
        Map<String, String> texts = new HashMap<>();
        Stream.of(names).forEach(name -> texts.put(name, text(object.path(name))));
        texts.values().removeIf(String::isEmpty);
        return texts;
    }

    private static String text(JsonNode json) {
        return json.isValueNode() && !json.isNull() ? Json.storable(json.asString(), TaintInput.MAX_REASON_LENGTH) : "";
    }

    /** Go writes "no time" as the year 1. One that cannot be read is none either, as the alert counts for more. */
    private static @Nullable Instant time(JsonNode json) {
        try {
            Instant time = Times.parse(text(json));
            return time.isAfter(Instant.EPOCH) ? time : null;
        } catch (IllegalArgumentException unreadable) {
            return null;
        }
    }
}
