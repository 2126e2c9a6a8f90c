package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Countdown;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Disruption;
import dev.taintd.model.Pod;
import dev.taintd.rules.Holds;
import dev.taintd.store.draft.Draft;
import java.util.List;

/** Words the eviction of a pod whose countdown has run out. */
final class TaintDisruptions {

    private TaintDisruptions() {}

    static Disruption of(Draft draft, Pod pod, Countdown cause, boolean forced) {
        List<Disruption.Holder> holds = Holds.seenBy(
                        pod.spec(),
                        draft.fleet().requireNode(requireNonNull(pod.status().nodeName())))
                .taintBehind(cause)
                .orElseThrow()
                .holds()
                .stream()
                .filter(hold -> hold.startedBy(draft.now()))
                .map(hold -> new Disruption.Holder(hold.holder(), hold.terms().reason()))
                .toList();
        DeviceId device = cause.device();
        String message = device == null
                ? "Taint manager: deleting due to NoExecute taint " + cause.taint()
                : "Device Taint manager: deleting due to NoExecute taint " + cause.taint() + " on device " + device;
        return new Disruption(
                device == null
                        ? Disruption.Reason.DeletionByTaintManager
                        : Disruption.Reason.DeletionByDeviceTaintManager,
                forced ? message + ", forced past a disruption budget" : message,
                draft.now(),
                cause.taint(),
                device,
                forced,
                holds,
                null);
    }
}
