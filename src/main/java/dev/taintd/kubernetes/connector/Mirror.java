package dev.taintd.kubernetes.connector;

import static java.util.Objects.requireNonNullElseGet;

import dev.taintd.access.Caller;
import dev.taintd.budget.DisruptionBudget;
import dev.taintd.cluster.ClusterFault;
import dev.taintd.kubernetes.translation.Slice;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodFilter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** Works the queue of changes off in short turns. Each batch is tried on a preview first, so what is in step costs the lane nothing. */
final class Mirror {

    /** @param examined how many of the objects it got to */
    private record Tried(
            int examined, List<ObjectKey> changed, Map<ObjectKey, String> refused, Set<String> reshapedNodes) {}

    private final Connector.Parts parts;
    private final ClusterView view;
    private final ChangeQueue changes;
    private final Map<ObjectKey, ClusterFault> refused = new HashMap<>();

    /** These audits undo what was done to a copy on taintd's side, as by force or by a restore. */
    private final Every fleetAudit = new Every(Duration.ofSeconds(5));

    private final Every podAudit = new Every(Duration.ofMinutes(5));

    /** The {@link System#nanoTime} at which the first list and audit were queued; null before. */
    private @Nullable Long begunAt;

    private boolean caughtUp;

    Mirror(Connector.Parts parts, ClusterView view, ChangeQueue changes) {
        this.parts = parts;
        this.view = view;
        this.changes = changes;
    }

    /** Copies one batch. The view must be complete by now, or whatever it lacks is taken to be gone. */
    void step() {
        // The first audit finds what has gone while nobody watched, so it is as urgent as any change.
        boolean begun = begunAt != null;
        Consumer<ObjectKey> queue = begun ? changes::audit : changes::add;
        if (fleetAudit.isDue() || !begun) {
            fleetKeys().forEach(queue);
        }
        if (podAudit.isDue() || !begun) {
            podKeys().forEach(queue);
        }
        long began = requireNonNullElseGet(begunAt, System::nanoTime);
        begunAt = began;
        changes.take(
                parts.limits().pods() / 2,
                keys -> parts.batches().attempt(keys, this::copy, failing -> {
                    refuse(failing, "it cannot be stored; taintd's log says why");
                    return 1;
                }));
        caughtUp = caughtUp || changes.hasNoneBefore(began);
    }

    /** Whether all that was there at first has been copied. */
    boolean hasCaughtUp() {
        return caughtUp;
    }

    /** Every object that has no current copy. */
    Stream<ClusterFault> faults() {
        return Stream.concat(view.faults().stream(), refused.values().stream());
    }

    private Stream<ObjectKey> fleetKeys() {
        Fleet fleet = parts.store().view().fleet();
        return Stream.of(
                        view.keys(WatchedKind.Node),
                        fleet.nodes().filter(Node::mirrored).map(node -> ObjectKey.node(node.name())),
                        view.keys(WatchedKind.PodDisruptionBudget),
                        fleet.all(DisruptionBudget.KIND).stream()
                                .map(budget -> new ObjectKey(WatchedKind.PodDisruptionBudget, budget.ref())),
                        refused.keySet().stream())
                .flatMap(keys -> keys);
    }

    private Stream<ObjectKey> podKeys() {
        return Stream.concat(
                view.keys(WatchedKind.Pod),
                parts.queries().names(PodFilter.live().importedBy(Hold.CLUSTER)).stream()
                        .map(ObjectKey::pod));
    }

    /** @return how many of them are done */
    private int copy(List<ObjectKey> keys) {
        Tried preview = parts.store().preview(Caller.SYSTEM, draft -> copy(draft, keys));
        keys.subList(0, preview.examined()).forEach(refused::remove);
        preview.refused().forEach(this::refuse);
        if (preview.changed().isEmpty()) {
            return preview.examined();
        }
        Tried real = parts.store()
                .writeAlone(draft -> copy(draft, parts.lease().isStillHeld() ? preview.changed() : List.of()));
        real.refused().forEach(this::refuse);
        if (!real.reshapedNodes().isEmpty()) {
            view.podsOn(real.reshapedNodes()).forEach(changes::add);
        }
        return real.examined() == preview.changed().size()
                ? preview.examined()
                : keys.indexOf(preview.changed().get(real.examined()));
    }

    private Tried copy(Draft draft, List<ObjectKey> keys) {
        draft.pods()
                .fetchNames(keys.stream()
                        .filter(key -> key.kind() == WatchedKind.Pod)
                        .map(ObjectKey::ref)
                        .toList());
        draft.pods()
                .fetchUids(keys.stream()
                        .filter(key -> key.kind() == WatchedKind.Pod)
                        .flatMap(key -> view.uidOf(key).stream())
                        .toList());
        Supplier<Map<String, List<Slice>>> slices = SingletonSupplier.of(view::slices);
        Fleet before = draft.fleet().fork();
        List<ObjectKey> changed = new ArrayList<>();
        Map<ObjectKey, String> refusals = new HashMap<>();
        int examined = 0;
        for (; examined < keys.size() && (examined == 0 || !draft.isLarge()); examined++) {
            ObjectKey key = keys.get(examined);
            long position = draft.position();
            parts.copier().copy(draft, key, view, slices).ifPresent(why -> refusals.put(key, why));
            if (draft.position() > position) {
                changed.add(key);
            }
        }
        return new Tried(examined, changed, refusals, reshaped(before, draft.fleet(), changed));
    }

    /** The nodes that are new or have new devices. Their pods may have been waiting for that. */
    private static Set<String> reshaped(Fleet before, Fleet after, List<ObjectKey> changed) {
        BiFunction<Fleet, String, Optional<Integer>> devices =
                (fleet, name) -> fleet.node(name).map(node -> node.devices().size());
        return changed.stream()
                .filter(key -> key.kind() == WatchedKind.Node)
                .map(key -> key.ref().name())
                .filter(name -> !devices.apply(before, name).equals(devices.apply(after, name)))
                .collect(Collectors.toSet());
    }

    private void refuse(ObjectKey key, String why) {
        refused.put(key, key.fault(view.nodeOf(key).orElse(null), why));
    }
}
