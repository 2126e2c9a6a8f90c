package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Caller;
import dev.taintd.admission.Admission;
import dev.taintd.eviction.Departures;
import dev.taintd.json.Json;
import dev.taintd.model.AddedToleration;
import dev.taintd.model.DeviceClaim;
import dev.taintd.model.Disruption;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Exit;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodTemplate;
import dev.taintd.model.Ref;
import dev.taintd.model.Toleration;
import dev.taintd.model.Verification;
import dev.taintd.pod.PodService;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.draft.Draft;
import dev.taintd.web.input.TaintInput;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Runs the pod that tests a node. It starts in the write that makes the node Verifying, so each attempt has exactly one. */
@Service
class Verifier {

    private final Admission admission;
    private final PodService pods;
    private final Departures departures;

    Verifier(Admission admission, PodService pods, Departures departures) {
        this.admission = admission;
        this.pods = pods;
        this.departures = departures;
    }

    /** Refuses a test that could not run, while somebody is there to be told. */
    void requireRunnable(Draft draft, VerifySpec verify, List<String> nodes) {
        draft.caller().requireWorkloadWriter(verify.namespace());
        nodes.stream()
                .filter(name -> draft.fleet().node(name).filter(Node::mirrored).isPresent())
                .findFirst()
                .ifPresent(name -> {
                    throw mirrored(name);
                });
        try {
            admission.admit(
                    draft.fleet(),
                    draft.caller(),
                    verify.namespace(),
                    verify.template().spec());
        } catch (ProblemException refused) {
            throw refused.under("/verify/template");
        }
    }

    /** @return the part with its test, or Failed if that cannot start */
    DrainPart start(Draft draft, Drain drain, Node node, DrainPart verifying) {
        try {
            Pod pod = draft.attempt(Caller.SYSTEM, same -> pods.createAdmitted(draft, request(draft, drain, node)));
            return verifying.withVerification(new Verification(pod.namespace(), pod.name(), pod.uid(), null, null));
        } catch (ProblemException refused) {
            if (refused.type().worthRetrying()) {
                throw refused;
            }
            return failed(verifying, "its test cannot start: " + refused.detail(), draft.now());
        }
    }

    /** Ends a test whose result nobody waits for any more. */
    void dismiss(Draft draft, DrainPart part) {
        Optional.ofNullable(part.verification())
                .flatMap(test -> draft.pods().withUid(test.uid()))
                .ifPresent(pod -> departures.evict(
                        draft,
                        List.of(pod),
                        same -> Disruption.of(
                                Disruption.Reason.DeletionByController,
                                "Drain " + part.drain() + " no longer waits for this test",
                                draft.now())));
    }

    /** The step that a Verifying node takes now; null while its test runs. */
    static @Nullable DrainPart outcome(Draft draft, Drain drain, Node node, DrainPart part) {
        Verification test = requireNonNull(part.verification());
        Exit exit = test.exit();
        if (exit != null) {
            return Objects.equals(exit.exitCode(), 0)
                    ? Repairs.complete(drain, node, part, "its test passed", draft.now())
                    : failed(part, "its test ended " + describe(exit), draft.now());
        }
        Pod pod = draft.pods().withUid(test.uid()).orElse(null);
        if (pod == null || !pod.bound()) {
            Disruption cause = pod == null ? null : pod.status().disruption();
            return failed(
                    part, "its test was " + (cause == null ? "deleted" : "evicted: " + cause.message()), draft.now());
        }
        return timeoutOf(drain, part).isAfter(draft.now())
                ? null
                : failed(part, "its test did not finish within " + timeoutSeconds(drain) + " s", draft.now());
    }

    static Instant timeoutOf(Drain drain, DrainPart verifying) {
        return verifying.since().plusSeconds(timeoutSeconds(drain));
    }

    /** A test goes on although {@code verify} is taken away. */
    private static long timeoutSeconds(Drain drain) {
        return drain.spec().verify() == null
                ? VerifySpec.DEFAULT_TIMEOUT_SECONDS
                : drain.spec().verify().timeoutSeconds();
    }

    private PodRequest request(Draft draft, Drain drain, Node node) {
        if (node.mirrored()) {
            throw mirrored(node.name());
        }
        VerifySpec verify = requireNonNull(drain.spec().verify());
        PodTemplate template = verify.template();
        Ref ref = new Ref(verify.namespace(), drain.name() + "-" + node.name()).withRandomSuffix();
        PodSpec admitted = admission.admit(draft.fleet(), Caller.SYSTEM, verify.namespace(), template.spec());
        return new PodRequest(
                Meta.of(ref, template.labels(), template.annotations()),
                tolerating(admitted, drain.spec(), node),
                node.name(),
                List.of(),
                template.ready());
    }

    /** For ever, the keys that the node has now and those of the trigger. They come first, because the first match decides. */
    private static PodSpec tolerating(PodSpec admitted, DrainSpec spec, Node node) {
        Function<Stream<HeldTaint>, List<Toleration>> covering = taints -> Stream.concat(
                        taints.map(held -> held.taint().key()),
                        spec.trigger() == null ? Stream.empty() : spec.trigger().keys().stream())
                .distinct()
                .map(key -> new Toleration(key, Toleration.Operator.Exists, "", null, null))
                .toList();
        List<Toleration> first = covering.apply(node.taints().stream());
        List<Toleration> forDevices =
                covering.apply(node.devices().stream().flatMap(device -> device.taints().stream()));
        return admitted.with(pod -> {
            pod.tolerations = Stream.concat(first.stream(), admitted.tolerations().stream())
                    .toList();
            pod.addedTolerations = Stream.concat(
                            IntStream.range(0, first.size())
                                    .mapToObj(index -> new AddedToleration(index, AddedToleration.Step.Verification)),
                            admitted.addedTolerations().stream()
                                    .map(added -> new AddedToleration(first.size() + added.index(), added.by())))
                    .toList();
            pod.deviceClaims = admitted.deviceClaims().stream()
                    .map(claim -> new DeviceClaim(
                            claim.name(),
                            claim.driver(),
                            claim.count(),
                            Stream.concat(forDevices.stream(), claim.tolerations().stream())
                                    .limit(TaintInput.DEVICE.limit())
                                    .toList()))
                    .toList();
        });
    }

    private static String describe(Exit exit) {
        return (exit.exitCode() == null ? "without an exit code" : "with exit code " + exit.exitCode())
                + (exit.reason() == null ? "" : ": " + exit.reason());
    }

    private static DrainPart failed(DrainPart part, String why, Instant now) {
        return part.become(DrainPart.State.Failed, now, Json.storable(why, TaintInput.MAX_REASON_LENGTH));
    }

    private static ProblemException mirrored(String node) {
        return ProblemException.invalid(
                "/verify", "node " + node + " is mirrored from a cluster, where taintd runs no pod");
    }
}
