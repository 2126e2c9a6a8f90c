package dev.taintd.node;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Device;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Taint;
import dev.taintd.model.WellKnown;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Lays a node as a caller sent it over the stored one. */
enum NodeMerge {
    /** The request is the whole node: the caller's holds and the devices that it leaves out go. */
    REPLACE {
        @Override
        Node merge(Node stored, NodeRequest wanted, TaintEditor editor) {
            List<HeldTaint> taints = editor.replace(stored.taints(), listed(stored, wanted));
            return new Node(
                    stored.meta().updatedTo(wanted.meta()),
                    wanted.capacity(),
                    taints,
                    devices(stored, wanted, editor::replace),
                    wanted.heartbeatTimeoutSeconds(),
                    wanted.bootId() == null ? stored.bootId() : wanted.bootId(),
                    requireNonNullElse(wanted.addresses(), stored.addresses()),
                    stored.conditions(),
                    stored.drains());
        }
    },
    /** The request adds taints and never removes one, and what it does not mention stays. */
    ADD {
        @Override
        Node merge(Node stored, NodeRequest wanted, TaintEditor editor) {
            Meta meta = stored.meta();
            Meta united = wanted.meta()
                    .withEntries(
                            unite(meta.labels(), wanted.meta().labels()),
                            unite(meta.annotations(), wanted.meta().annotations()));
            return new Node(
                    meta.updatedTo(united),
                    wanted.capacity().isEmpty() ? stored.capacity() : wanted.capacity(),
                    editor.addAll(stored.taints(), listed(stored, wanted)),
                    wanted.devices().isEmpty() ? stored.devices() : devices(stored, wanted, editor::addAll),
                    wanted.heartbeatTimeoutSeconds() == null
                            ? stored.heartbeatTimeoutSeconds()
                            : wanted.heartbeatTimeoutSeconds(),
                    wanted.bootId() == null ? stored.bootId() : wanted.bootId(),
                    requireNonNullElse(wanted.addresses(), stored.addresses()),
                    stored.conditions(),
                    stored.drains());
        }
    };

    abstract Node merge(Node stored, NodeRequest wanted, TaintEditor editor);

    /**
     * A known node registers again. It may not know all its capacity, so what it leaves out stays, and its start-up
     * taints come back. A device that somebody else has tainted stays too, unless an operator leaves it out.
     */
    static Node report(Node stored, NodeRequest reported, TaintEditor editor) {
        List<HeldTaint> taints = stored.taints();
        for (HoldRequest startup : reported.taints()) {
            taints = editor.restore(taints, startup);
        }
        Node merged = ADD.merge(stored.withTaints(taints), reported.withTaints(List.of()), editor);
        Stream<Device> kept = stored.devices().stream()
                .filter(device -> merged.device(device.id()).isEmpty())
                .filter(device -> !device.taints().stream().allMatch(editor::mayChange));
        return new Node(
                merged.meta(),
                unite(stored.capacity(), reported.capacity()),
                merged.taints(),
                Stream.concat(merged.devices().stream(), kept).toList(),
                merged.heartbeatTimeoutSeconds(),
                merged.bootId(),
                merged.addresses(),
                merged.conditions(),
                merged.drains());
    }

    /** Whether a request's lists of taints differ from the stored ones. The cordon is the flag's business. */
    static boolean changesTaints(Node stored, NodeRequest wanted) {
        Predicate<Taint> listable = taint -> !taint.hasIdentityOf(WellKnown.CORDON);
        return TaintEditor.differs(
                        stored.taints().stream()
                                .filter(held -> listable.test(held.taint()))
                                .toList(),
                        wanted.taints().stream()
                                .filter(request -> listable.test(request.taint()))
                                .toList())
                || wanted.devices().stream()
                        .anyMatch(device -> stored.device(device.id())
                                .filter(known -> TaintEditor.differs(known.taints(), device.taints()))
                                .isPresent());
    }

    /** The request's taints, with the cordon among them or not as its flag says. */
    private static List<HoldRequest> listed(Node stored, NodeRequest wanted) {
        List<HoldRequest> listed = new ArrayList<>(wanted.taints());
        Predicate<HoldRequest> isCordon = request -> request.taint().hasIdentityOf(WellKnown.CORDON);
        if (wanted.unschedulable() && listed.stream().noneMatch(isCordon)) {
            listed.add(HoldRequest.of(HeldTaint.find(stored.taints(), WellKnown.CORDON)
                    .map(HeldTaint::taint)
                    .orElse(WellKnown.CORDON)));
        } else if (!wanted.unschedulable() && stored.unschedulable()) {
            listed.removeIf(isCordon);
        }
        return listed;
    }

    private static List<Device> devices(
            Node stored, NodeRequest wanted, BiFunction<List<HeldTaint>, List<HoldRequest>, List<HeldTaint>> edit) {
        return wanted.devices().stream()
                .map(device -> new Device(
                        device.id(),
                        edit.apply(
                                stored.device(device.id()).map(Device::taints).orElse(List.of()), device.taints())))
                .toList();
    }

    private static <V> Map<String, V> unite(Map<String, V> stored, Map<String, V> wanted) {
        Map<String, V> united = new TreeMap<>(stored);
        united.putAll(wanted);
        return Collections.unmodifiableMap(united);
    }
}
