package dev.taintd.alert;

import dev.taintd.access.Caller;
import dev.taintd.json.Json;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.HoldTerms;
import dev.taintd.model.Syntax;
import dev.taintd.node.Carrier;
import dev.taintd.problem.Violation;
import dev.taintd.web.input.TaintInput;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

@Schema(
        description = "One alert. Its other fields are ignored.",
        requiredProperties = {"status", "fingerprint", "labels"})
record Alert(
        @Schema(description = "`firing` or `resolved`.") String status,
        String fingerprint,

        @Schema(description = "`node`, `device`, `taint` and `alertname` are read.")
        Map<String, String> labels,

        @Schema(description = "`summary` is read.") Map<String, String> annotations) {

    private static final int MAX_FINGERPRINT_LENGTH = 64;

    /** It never refuses, so that a faulty alert can be skipped alone. */
    static Alert read(JsonNode json, String nodeLabel) {
        return new Alert(
                text(json.path("status")),
                text(json.path("fingerprint")),
                texts(json.path("labels"), nodeLabel, "device", "taint", "alertname"),
                texts(json.path("annotations"), "summary"));
    }

    boolean isResolved() {
        return status.equals("resolved");
    }

    String holder(Caller caller) {
        if (fingerprint.length() > MAX_FINGERPRINT_LENGTH || !Syntax.UID.accepts(fingerprint)) {
            throw new IllegalArgumentException(
                    "its fingerprint must be 1 to " + MAX_FINGERPRINT_LENGTH + " letters and digits");
        }
        return caller.name() + "/" + fingerprint;
    }

    /** Host names know no letter case, and an instance label ends in a port. */
    Carrier carrier(AlertOptions options) {
        String node = labels.get(options.nodeLabel());
        if (node == null) {
            throw new IllegalArgumentException("it has no label " + Violation.quote(options.nodeLabel()));
        }
        return new Carrier(
                Syntax.NAME.checked(node.replaceFirst(":\\d+$", "").toLowerCase(Locale.ROOT)),
                labels.get("device"),
                null,
                null);
    }

    HoldRequest request(AlertOptions options) {
        if (!status.equals("firing")) {
            throw new IllegalArgumentException(
                    "its status " + Violation.quote(status) + " is neither firing nor resolved");
        }
        String taint = labels.getOrDefault("taint", options.taint());
        if (taint == null) {
            throw new IllegalArgumentException("it has no label \"taint\", and the call has no parameter taint");
        }
        String reason = Stream.of(labels.get("alertname"), annotations.get("summary"))
                .filter(Objects::nonNull)
                .collect(Collectors.joining(": "));
        return new HoldRequest(
                (labels.containsKey("device") ? TaintInput.DEVICE : TaintInput.NODE).parse(taint),
                null,
                false,
                new HoldTerms(
                        reason.isEmpty() ? null : Json.storable(reason, TaintInput.MAX_REASON_LENGTH),
                        null,
                        options.ttlSeconds(),
                        null));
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
}
