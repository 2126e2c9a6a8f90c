package dev.taintd.rules;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Device;
import dev.taintd.model.DeviceClaim;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Node;
import dev.taintd.model.NodeAffinity;
import dev.taintd.model.Plural;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Quantity;
import dev.taintd.model.Taint;
import dev.taintd.model.Times;
import dev.taintd.model.Toleration;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@Schema(description = "Whether a pod may run on one node.")
public record Verdict(
        String name,

        @Schema(description = "Whether it may be placed there now.")
        boolean schedulable,

        @Schema(
                description =
                        "Placement takes the highest. It rises with free room and preferences met, and is 0 where it may not run.")
        int score,

        @Schema(description = "If it ran there from now: 0 at once, null never.")
        @JsonInclude(JsonInclude.Include.ALWAYS)
        @Nullable
        Long evictAfterSeconds,

        @Schema(description = "All that block it, not only the first.")
        List<Objection> reasons,

        List<JudgedTaint> taints,

        @Schema(description = "Ready to be pasted into the pod.")
        List<Toleration> missingTolerations) {

    public record Objection(@JsonUnwrapped Blocker blocker, String detail) {}

    public record JudgedTaint(
            @JsonUnwrapped Taint taint,
            @Nullable Instant startsAt,

            @Schema(description = "An index into the admitted pod's tolerations, or null.")
            @JsonInclude(JsonInclude.Include.ALWAYS)
            @Nullable
            Integer toleratedBy) {}

    public static Verdict of(Judge judge, Host host, int score) {
        List<Blocker> blockers = judge.blockers(host);
        Instant evictAt = judge.evictAt(host);
        return new Verdict(
                host.name(),
                blockers.isEmpty(),
                score,
                evictAt == null ? null : Times.secondsUntil(evictAt, judge.now()),
                blockers.stream()
                        .map(blocker -> new Objection(blocker, explain(blocker, judge, host)))
                        .toList(),
                host.node().taints().stream()
                        .map(held -> new JudgedTaint(held.taint(), held.startsAt(), judge.toleratedBy(held.taint())))
                        .toList(),
                blockers.stream()
                        .map(Blocker::untolerated)
                        .filter(Objects::nonNull)
                        .map(Toleration::of)
                        .toList());
    }

    /** All its reasons in one line. */
    public String objections() {
        return reasons.stream().map(Objection::detail).collect(Collectors.joining("; "));
    }

    private static String explain(Blocker blocker, Judge judge, Host host) {
        return switch (blocker.reason()) {
            case UntoleratedTaint ->
                explainTaint(requireNonNull(blocker.taint()), judge, Holds.seenBy(judge.spec(), host.node()));
            case EvictedTooSoon ->
                blocker.byDrain()
                        ? "a drain is emptying the node by " + blocker.taint()
                                + ", and the pod would have to leave again"
                        : "the pod has expectedRunSeconds %d, and %s would evict it sooner"
                                .formatted(judge.spec().expectedRunSeconds(), blocker.taint());
            case NodeSelector ->
                explainSelector(judge.spec(), host.node().meta().labels());
            case NodeAffinity -> "the node matches no term of the pod's required node affinity";
            case InsufficientResource -> explainShortage(requireNonNull(blocker.resource()), judge, host);
            case InsufficientDevices ->
                judge.spec().deviceClaims().stream()
                        .map(claim -> explainClaim(claim, judge, host))
                        .collect(Collectors.joining("; "));
        };
    }

    private static String explainTaint(Taint taint, Judge judge, Node node) {
        HeldTaint held = HeldTaint.find(node.taints(), taint).orElseThrow();
        String window = held.inForceAt(judge.now())
                ? ""
                : ", which starts at " + held.startsAt() + ", before its run would end";
        return "the pod does not tolerate " + taint + window;
    }

    private static String explainSelector(PodSpec spec, Map<String, String> labels) {
        return spec.nodeSelector().entrySet().stream()
                .filter(wanted -> !wanted.getValue().equals(labels.get(wanted.getKey())))
                .map(wanted -> "the pod selects " + wanted + ", and the node has "
                        + (labels.containsKey(wanted.getKey())
                                ? wanted.getKey() + "=" + labels.get(wanted.getKey())
                                : "no such label"))
                .collect(Collectors.joining("; "));
    }

    private static String explainShortage(String resource, Judge judge, Host host) {
        Room room = host.room(resource);
        if (resource.equals(Quantity.PODS)) {
            return "the node allows " + Plural.of(room.capacity(), "pod") + " and has "
                    + host.usage().pods();
        }
        return "the pod needs " + Quantity.format(resource, judge.amounts().getOrDefault(resource, 0L)) + " " + resource
                + ", and " + Quantity.format(resource, room.free()) + " of "
                + Quantity.format(resource, room.capacity()) + " is free";
    }

    private static String explainClaim(DeviceClaim claim, Judge judge, Host host) {
        StringJoiner devices = new StringJoiner(", ").setEmptyValue("the node has none");
        for (Device device : host.node().devices()) {
            if (device.id().driver().equals(claim.driver())) {
                List<Taint> untolerated = DeviceAllocator.untolerated(judge.spec(), claim, device, judge.now());
                String state = !untolerated.isEmpty()
                        ? " has untolerated taints " + untolerated
                        : DeviceAllocator.evictsTooSoon(judge.spec(), claim, device, judge.now())
                                ? " would evict it before its expectedRunSeconds end"
                                : " is free";
                devices.add(device.id().name() + (host.usage().devices().contains(device.id()) ? " is in use" : state));
            }
        }
        return "claim " + claim.name() + " needs " + claim.count() + " of " + claim.driver() + ": " + devices;
    }
}
