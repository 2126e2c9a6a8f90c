package dev.taintd.pod;

import dev.taintd.model.Allocation;
import dev.taintd.model.Device;
import dev.taintd.model.DeviceClaim;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Node;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.rules.DeviceAllocator;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.rules.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The devices of a pod that is recorded as already running. Its node's taints are accepted; a device is still never shared. */
final class HeldDevices {

    private HeldDevices() {}

    static List<Allocation> of(PodSpec spec, List<PodRequest.HeldDevice> stated, Host host, Instant now) {
        if (stated.isEmpty()) {
            List<Allocation> assumed =
                    spec.deviceClaims().isEmpty() ? List.of() : DeviceAllocator.assume(spec, host.freeDevices(), now);
            if (assumed == null) {
                Verdict verdict = Verdict.of(new Judge(spec, now), host, 0);
                throw ProblemType.UNSCHEDULABLE
                        .because("node " + host.name() + " has too few free devices: " + verdict.objections())
                        .with("verdict", verdict);
            }
            return assumed;
        }
        List<Allocation> held = new ArrayList<>();
        Set<DeviceId> taken = new HashSet<>(host.usage().devices());
        for (int index = 0; index < stated.size(); index++) {
            Allocation allocation = find(spec, stated.get(index), host.node(), "/devices/" + index);
            if (!taken.add(allocation.device())) {
                throw ProblemType.CONFLICT.because(
                        "device " + allocation.device() + " of node " + host.name() + " is already in use");
            }
            held.add(allocation);
        }
        for (DeviceClaim claim : spec.deviceClaims()) {
            long count = held.stream()
                    .filter(allocation -> allocation.claim().equals(claim.name()))
                    .count();
            if (count != claim.count()) {
                throw ProblemException.invalid(
                        "/devices",
                        "claim %s asks for %d, and %d are listed".formatted(claim.name(), claim.count(), count));
            }
        }
        return List.copyOf(held);
    }

    private static Allocation find(PodSpec spec, PodRequest.HeldDevice stated, Node node, String pointer) {
        DeviceClaim claim = spec.deviceClaims().stream()
                .filter(candidate -> candidate.name().equals(stated.claim()))
                .findFirst()
                .orElseThrow(() -> ProblemException.invalid(
                        pointer + "/claim", "the pod has no claim " + Violation.quote(stated.claim())));
        List<Device> found = node.devices(stated.name(), claim.driver(), stated.pool());
        if (found.size() != 1) {
            throw ProblemException.invalid(
                    pointer + "/name",
                    "node %s has %d devices %s of driver %s%s"
                            .formatted(
                                    node.name(),
                                    found.size(),
                                    Violation.quote(stated.name()),
                                    claim.driver(),
                                    found.isEmpty() ? "" : "; name the pool"));
        }
        return new Allocation(claim.name(), found.get(0).id());
    }
}
