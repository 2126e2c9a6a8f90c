package dev.taintd.kubernetes.manifest;

import dev.taintd.kubernetes.translation.Claim;
import dev.taintd.kubernetes.translation.ClaimReference;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.kubernetes.translation.Workload;
import dev.taintd.model.DeviceClaim;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodTemplate;
import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.draft.MemoryBudget;
import dev.taintd.web.input.NodeInput;
import dev.taintd.web.input.PodInput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns pods' {@code resourceClaims} into device claims, through the claims and templates of the same body. */
final class Claims {

    private final ObjectKind.Use call;
    private final MemoryBudget.Lease lease;
    private final Map<Ref, Entry<Claim>> claims = new HashMap<>();
    private final Map<Ref, Entry<Claim>> templates = new HashMap<>();
    private final Map<Ref, String> userOfClaim = new HashMap<>();

    Claims(ObjectKind.Use call, MemoryBudget.Lease lease) {
        this.call = call;
        this.lease = lease;
    }

    void add(Entry<Claim> entry) {
        (entry.kind() == ObjectKind.ResourceClaim ? claims : templates).put(entry.ref(), entry);
    }

    Entry<PodObject> givePod(Entry<PodObject> entry) {
        PodObject pod = entry.value();
        if (pod.claims().isEmpty()) {
            return entry;
        }
        Lookup found = entry.blamedFor(() -> new Lookup(entry, pod.claims(), false));
        PodRequest request = pod.request();
        List<PodRequest.HeldDevice> held = request.nodeName() != null && found.allAllocated ? found.held : List.of();
        PodRequest claiming = new PodRequest(
                request.meta(), found.addedTo(request.spec()), request.nodeName(), held, request.ready());
        return entry.with(new PodObject(claiming, List.of(), pod.state(), pod.daemon()), found.warnings);
    }

    Entry<Workload> giveWorkload(Entry<Workload> entry) {
        Workload workload = entry.value();
        if (workload.claims().isEmpty()) {
            return entry;
        }
        boolean several = workload.replicas() > 1 || entry.kind() == ObjectKind.DaemonSet;
        Lookup found = entry.blamedFor(() -> new Lookup(entry, workload.claims(), several));
        PodTemplate template = workload.template();
        return entry.with(workload.with(template.withSpec(found.addedTo(template.spec()))), found.warnings);
    }

    /** What the references of one pod or template lead to. */
    private final class Lookup {

        private final Entry<?> user;
        private final List<DeviceClaim> wanted = new ArrayList<>();
        private final List<PodRequest.HeldDevice> held = new ArrayList<>();
        private final List<Warning> warnings;
        private boolean allAllocated = true;

        Lookup(Entry<?> user, List<ClaimReference> references, boolean severalPods) {
            this.user = user;
            this.warnings = new ArrayList<>(user.warnings());
            String pointer = "/deviceClaims";
            for (int index = 0; index < references.size(); index++) {
                follow(references.get(index), severalPods, pointer + "/" + index);
            }
            if (wanted.size() > PodInput.MAX_CLAIMS
                    || wanted.stream().mapToInt(DeviceClaim::count).sum() > NodeInput.MAX_DEVICES) {
                throw ProblemException.invalid(
                        pointer,
                        "a pod may make at most %d requests, for %d devices in all"
                                .formatted(PodInput.MAX_CLAIMS, NodeInput.MAX_DEVICES));
            }
            lease.keep(wanted);
        }

        PodSpec addedTo(PodSpec spec) {
            return spec.with(claiming -> claiming.deviceClaims = List.copyOf(wanted));
        }

        private void follow(ClaimReference reference, boolean severalPods, String pointer) {
            Entry<Claim> claim = find(claims, reference.claim());
            if (claim != null) {
                requireUnshared(claim, severalPods, pointer);
            }
            Entry<Claim> source = claim != null ? claim : find(templates, reference.template());
            if (source == null) {
                missing(reference, pointer);
                return;
            }
            source.warnings().stream()
                    .filter(warning -> !warnings.contains(warning))
                    .forEach(warnings::add);
            List<Claim.Request> requests = source.value().requests();
            for (Claim.Request request : requests) {
                // No name in Kubernetes has a dot here, so these cannot collide.
                add(
                        requests.size() == 1
                                ? reference.name()
                                : reference.name() + "." + request.wanted().name(),
                        request);
            }
        }

        /** What Kubernetes has allocated is a fact, and stands in for what was asked. */
        private void add(String name, Claim.Request request) {
            DeviceClaim asked = request.wanted();
            boolean allocated = !request.allocated().isEmpty();
            wanted.add(new DeviceClaim(
                    name,
                    allocated ? request.allocated().get(0).driver() : asked.driver(),
                    allocated ? request.allocated().size() : asked.count(),
                    asked.tolerations()));
            request.allocated()
                    .forEach(device -> held.add(new PodRequest.HeldDevice(name, device.name(), device.pool())));
            allAllocated &= allocated;
        }

        private void requireUnshared(Entry<Claim> claim, boolean severalPods, String pointer) {
            // A workload and its running pod are both in a dump, and are not two users.
            String other = user.kind() == ObjectKind.Pod || call == ObjectKind.Use.APPLIED
                    ? userOfClaim.putIfAbsent(claim.ref(), user.title())
                    : null;
            if (severalPods || (other != null && !other.equals(user.title()))) {
                throw ProblemException.invalid(
                        pointer,
                        "%s would be shared %s, and a device serves one pod at a time: use a ResourceClaimTemplate"
                                .formatted(claim.title(), severalPods ? "by several pods" : "with " + other));
            }
        }

        /** Stored without its devices, the pod would run where it cannot work. An evaluation can just say so. */
        private void missing(ClaimReference reference, String pointer) {
            String absent = reference.template() != null
                    ? "the ResourceClaimTemplate " + reference.template()
                    : "the ResourceClaim " + reference.claim();
            if (call == ObjectKind.Use.APPLIED) {
                throw ProblemException.invalid(
                        pointer, absent + " is not in the body; taintd does not store claims, so send it with the pod");
            }
            warnings.add(new Warning(
                    Warning.Code.NotEvaluated, absent + " is not in the body, so its devices are not evaluated"));
        }

        private @Nullable Entry<Claim> find(Map<Ref, Entry<Claim>> among, @Nullable String name) {
            return name == null ? null : among.get(new Ref(user.ref().namespace(), name));
        }
    }
}
