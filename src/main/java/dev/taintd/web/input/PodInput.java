package dev.taintd.web.input;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Constraint;
import dev.taintd.model.DeviceClaim;
import dev.taintd.model.Exit;
import dev.taintd.model.Meta;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodTemplate;
import dev.taintd.model.PreemptionPolicy;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads pods and pod templates in the native shape. */
public final class PodInput {

    public static final int MAX_CLAIMS = 32;

    private static final List<String> READ_ONLY = MetaInput.readOnly(
            "addedTolerations",
            "overhead",
            "daemon",
            "mirrored",
            "phase",
            "nominatedNodeName",
            "boundAt",
            "evictAt",
            "countdowns",
            "disruption",
            "stopping",
            "stopBy",
            "endedAt",
            "owner",
            "slot",
            "replacements",
            "pendingReason",
            "heldBy",
            "budget",
            "forcedAt",
            "exitCode",
            "reason",
            "warnings");

    private PodInput() {}

    public static PodRequest pod(Input in, Ref path) {
        return pod(in, path, TaintInput.NODE.limit());
    }

    /** One that is to be created. With a uid, the call may be repeated. */
    public static PodRequest submission(Input in, Ref path) {
        PodRequest pod = pod(in, path);
        return new PodRequest(
                MetaInput.repeatable(in, pod.meta(), pod), pod.spec(), pod.nodeName(), pod.devices(), pod.ready());
    }

    /** A pod that is sent back also lists the tolerations that admission added, which do not count against its limit. */
    public static PodRequest update(Input in, Ref path) {
        return pod(in, path, 4 * TaintInput.NODE.limit());
    }

    private static PodRequest pod(Input in, Ref path, int mostTolerations) {
        Meta meta = MetaInput.meta(in, path).withUid(in.get("uid").text(Syntax.UID));
        PodRequest pod = new PodRequest(
                meta,
                spec(in, mostTolerations),
                in.get("nodeName").optionalText(Syntax.NAME),
                in.get("devices").list(NodeInput.MAX_DEVICES, PodInput::heldDevice),
                ready(in));
        in.rejectOthers(READ_ONLY);
        return pod;
    }

    /** A pod that is only asked about: it needs no name, and may be left out altogether. */
    public static PodRequest hypothetical(Input in, String namespace) {
        boolean named = in.json().hasNonNull("name")
                && !in.json().path("name").asString("?").isEmpty();
        return pod(in, new Ref(namespace, named ? "" : "unnamed"));
    }

    public static PodTemplate template(Input in) {
        PodTemplate template = new PodTemplate(
                MetaInput.labels(in.get("labels")),
                MetaInput.annotations(in.get("annotations")),
                spec(in, TaintInput.NODE.limit()),
                ready(in));
        // A template is a pod whose name its controller chooses.
        in.rejectOthers(List.of("name", "namespace"));
        return template;
    }

    public static Exit exit(Input in) {
        Exit exit = new Exit(
                in.get("exitCode").integer(Integer.MIN_VALUE, Integer.MAX_VALUE),
                in.get("reason").optionalText(TaintInput.MAX_REASON_LENGTH));
        in.rejectOthers();
        return exit;
    }

    private static @Nullable Boolean ready(Input in) {
        Input ready = in.get("ready");
        return ready.present() ? ready.flag(true) : null;
    }

    /** Those that a native pod and a manifest's spec write alike. */
    public static void readKubernetesFields(Input in, PodSpec.Builder spec) {
        spec.nodeSelector = MetaInput.labels(in.get("nodeSelector"));
        spec.priority = in.get("priority").integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
        spec.priorityClassName = in.get("priorityClassName").optionalText(Syntax.NAME);
        spec.preemptionPolicy = in.get("preemptionPolicy").oneOf(List.of(PreemptionPolicy.values()));
        spec.runtimeClassName = in.get("runtimeClassName").optionalText(Syntax.NAME);
        spec.schedulerName = in.get("schedulerName").optionalText(Syntax.NAME);
        spec.hostNetwork = in.get("hostNetwork").flag(false);
    }

    private static PodSpec spec(Input in, int mostTolerations) {
        return PodSpec.EMPTY.with(spec -> {
            spec.tolerations = in.get("tolerations").list(mostTolerations, TaintInput.NODE::toleration);
            spec.nodeAffinity = SelectorInput.nodeAffinity(in.get("nodeAffinity"));
            spec.requests = MetaInput.quantities(in.get("requests"));
            spec.deviceClaims = claims(in.get("deviceClaims"));
            readKubernetesFields(in, spec);
            spec.group = in.get("group").optionalText(Syntax.UID);
            Input groupSize = in.get("groupSize");
            spec.evictedAlone = in.get("evictedAlone").flag(false);
            spec.groupSize = groupSize.integer(1, PodSpec.MAX_GROUP_SIZE);
            if (spec.groupSize != null && spec.group == null) {
                groupSize.fault("needs a group");
            }
            spec.expectedRunSeconds = in.get("expectedRunSeconds").number(0, Long.MAX_VALUE);
            spec.stopTimeoutSeconds =
                    requireNonNullElse(in.get("stopTimeoutSeconds").number(0, TaintInput.MAX_SECONDS), 0L);
            spec.notEvaluated = in.get("notEvaluated").list(Constraint.values().length, PodInput::constraint);
        });
    }

    private static Constraint constraint(Input in) {
        return requireNonNullElse(in.required().oneOf(List.of(Constraint.values())), Constraint.PodAffinity);
    }

    private static List<DeviceClaim> claims(Input in) {
        List<DeviceClaim> claims =
                in.distinctList(MAX_CLAIMS, PodInput::claim, DeviceClaim::name, "claims must be unique by name");
        if (claims.stream().mapToInt(DeviceClaim::count).sum() > NodeInput.MAX_DEVICES) {
            in.fault("ask for more than the " + NodeInput.MAX_DEVICES + " devices that a node can have");
        }
        return claims;
    }

    private static DeviceClaim claim(Input in) {
        DeviceClaim claim = new DeviceClaim(
                in.get("name").required().text(Syntax.NAME),
                in.get("driver").required().text(Syntax.NAME),
                requireNonNullElse(in.get("count").integer(1, NodeInput.MAX_DEVICES), 1),
                TaintInput.DEVICE.tolerations(in.get("tolerations")));
        in.rejectOthers();
        return claim;
    }

    private static PodRequest.HeldDevice heldDevice(Input in) {
        PodRequest.HeldDevice device = new PodRequest.HeldDevice(
                in.get("claim").required().text(Syntax.NAME),
                in.get("name").required().text(Syntax.NAME),
                NodeInput.pool(in.get("pool")));
        in.rejectOthers(List.of("driver"));
        return device;
    }
}
