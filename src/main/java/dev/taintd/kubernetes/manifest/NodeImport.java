package dev.taintd.kubernetes.manifest;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Device;
import dev.taintd.model.DeviceId;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Import;
import dev.taintd.model.Node;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Taint;
import dev.taintd.model.WellKnown;
import dev.taintd.rules.Holds;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One caller's manifest meeting one node. It notes what the manifest adds, and when pruning takes away what earlier ones
 * added and this one lacks. A Node speaks for the labels and the node's own taints, and a slice for its devices' taints.
 */
record NodeImport(String caller, NodeRequest wanted, boolean isSlice, boolean prune) {

    /** @param stored null for a new node */
    NodeRequest noted(@Nullable Node stored) {
        Node node = requireNonNullElse(stored, Node.named(wanted.meta().name()));
        Import before = node.meta().importBy(caller).orElse(Import.of(caller, stored == null, false));
        Map<String, String> labels = wanted.meta().labels();
        Import after = new Import(
                caller,
                before.created(),
                false,
                Stream.concat(
                                before.labels().stream().filter(key -> !isGone(key)),
                                labels.keySet().stream()
                                        .filter(key -> prune
                                                || !Objects.equals(
                                                        labels.get(key),
                                                        node.meta().labels().get(key))))
                        .distinct()
                        .toList(),
                Stream.concat(
                                before.holds().stream().filter(hold -> !isGone(hold)),
                                listed().filter(hold -> isOwn(node, hold)))
                        .distinct()
                        .toList());
        List<Import> imports = Stream.concat(
                        node.meta().imports().stream()
                                .filter(other -> !other.by().equals(caller)),
                        Stream.of(after))
                .sorted(Comparator.comparing(Import::by))
                .toList();
        return after.equals(before) && stored != null
                ? wanted
                : wanted.withMeta(wanted.meta().withImports(imports));
    }

    Node pruned(Node stored, Instant now) {
        Import before = stored.meta().importBy(caller).orElse(null);
        if (!prune || before == null) {
            return stored;
        }
        Map<String, String> labels = new TreeMap<>(stored.meta().labels());
        before.labels().stream().filter(this::isGone).forEach(labels::remove);
        Set<Import.Held> gone = before.holds().stream().filter(this::isGone).collect(Collectors.toSet());
        Predicate<Hold> own = hold -> hold.holder().equals(caller);
        return stored.withMeta(stored.meta().withEntries(labels, stored.meta().annotations()))
                .withTaints(
                        Holds.release(stored.taints(), taint -> gone.contains(Import.Held.of(null, taint)), own, now))
                .withDevices(device -> device.withTaints(Holds.release(
                        device.taints(), taint -> gone.contains(Import.Held.of(device.id(), taint)), own, now)));
    }

    private boolean isGone(String label) {
        return prune && !isSlice && !wanted.meta().labels().containsKey(label);
    }

    private boolean isGone(Import.Held hold) {
        boolean spokenFor = hold.device() == null
                ? !isSlice
                : wanted.devices().stream().anyMatch(device -> device.id().equals(hold.device()));
        return prune && spokenFor && listed().noneMatch(hold::equals);
    }

    /**
     * Repeating a taint that is there takes no hold, but for the connector. A pruning import also takes over the holds
     * that its caller has.
     */
    private boolean isOwn(Node node, Import.Held hold) {
        DeviceId device = hold.device();
        return HeldTaint.find(
                        device == null
                                ? node.taints()
                                : node.device(device).map(Device::taints).orElse(List.of()),
                        Taint.of(hold.key(), hold.effect()))
                .map(held -> caller.equals(Hold.CLUSTER)
                        || (prune && held.holdOf(caller).isPresent()))
                .orElse(true);
    }

    private Stream<Import.Held> listed() {
        return Stream.of(
                        wanted.taints().stream().map(request -> Import.Held.of(null, request.taint())),
                        Stream.of(Import.Held.of(null, WellKnown.CORDON)).filter(cordon -> wanted.unschedulable()),
                        wanted.devices().stream()
                                .flatMap(device -> device.taints().stream()
                                        .map(request -> Import.Held.of(device.id(), request.taint()))))
                .flatMap(part -> part);
    }
}
