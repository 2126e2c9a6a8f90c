package dev.taintd.kubernetes.connector;

import static java.util.Objects.requireNonNull;

import dev.taintd.budget.DisruptionBudget;
import dev.taintd.cluster.ClusterFault;
import dev.taintd.kubernetes.manifest.Entry;
import dev.taintd.kubernetes.manifest.LastApplied;
import dev.taintd.kubernetes.manifest.ObjectKind;
import dev.taintd.kubernetes.manifest.Resolver;
import dev.taintd.kubernetes.translation.Claim;
import dev.taintd.kubernetes.translation.ClaimReference;
import dev.taintd.kubernetes.translation.DeviceClass;
import dev.taintd.kubernetes.translation.Legacy;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.kubernetes.translation.References;
import dev.taintd.kubernetes.translation.Slice;
import dev.taintd.kubernetes.translation.Translator;
import dev.taintd.kubernetes.yaml.Origin;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The cluster as its watches last showed it, in taintd's terms. An update that translates to the same, as a kubelet's
 * routine status does, is queued for nobody.
 */
final class ClusterView {

    /**
     * @param value null if it cannot be translated
     * @param node the node that it is, or is on
     */
    private record Seen(
            String uid, @Nullable String node, @Nullable Object value) {}

    private static final Translator TRANSLATOR = new Translator("default", Legacy.WARN);
    private static final Origin NOWHERE = new Origin(1, 1);

    private final ChangeQueue changes;
    private final Map<WatchedKind, Map<Ref, Seen>> objects = new EnumMap<>(WatchedKind.class);
    private final Map<ObjectKey, ClusterFault> faults = new ConcurrentHashMap<>();
    private final Map<String, RealNode> realNodes = new ConcurrentHashMap<>();

    ClusterView(ChangeQueue changes) {
        this.changes = changes;
        Stream.of(WatchedKind.values()).forEach(kind -> objects.put(kind, new ConcurrentHashMap<>()));
    }

    void put(ObjectKey key, ObjectNode object) {
        String node = key.kind() == WatchedKind.Node
                ? key.ref().name()
                : object.at("/spec/nodeName").stringValue(null);
        Object value = null;
        try {
            value = translate(key, object);
            faults.remove(key);
        } catch (RuntimeException unreadable) {
            if (key.kind() == WatchedKind.Pod && hasEnded(object)) {
                remove(key);
                return;
            }
            faults.put(
                    key,
                    key.fault(
                            node,
                            unreadable instanceof ProblemException refused ? refused.detail() : unreadable.toString()));
        }
        Seen seen = new Seen(object.at("/metadata/uid").stringValue(""), node, value);
        if (!seen.equals(all(key.kind()).put(key.ref(), seen))) {
            changed(key, node);
        }
        if (key.kind() == WatchedKind.ResourceClaim) {
            object.at("/status/reservedFor")
                    .forEach(user -> changes.add(ObjectKey.pod(
                            new Ref(key.ref().namespace(), user.path("name").stringValue("")))));
        }
    }

    void remove(ObjectKey key) {
        faults.remove(key);
        if (key.kind() == WatchedKind.Node) {
            realNodes.remove(key.ref().name());
        }
        Seen last = all(key.kind()).remove(key.ref());
        if (last != null) {
            changed(key, last.node());
        }
    }

    static boolean hasEnded(JsonNode pod) {
        return Set.of("Succeeded", "Failed").contains(pod.at("/status/phase").stringValue(""));
    }

    /** Empty if the cluster has no such object. */
    Optional<String> uidOf(ObjectKey key) {
        return Optional.ofNullable(all(key.kind()).get(key.ref())).map(Seen::uid);
    }

    Stream<ObjectKey> keys(WatchedKind kind) {
        return all(kind).keySet().stream().map(ref -> new ObjectKey(kind, ref));
    }

    /** The objects that cannot be translated. The methods below give none of those. */
    Collection<ClusterFault> faults() {
        return faults.values();
    }

    Optional<NodeRequest> node(String name) {
        return find(WatchedKind.Node, Ref.of(name), NodeRequest.class);
    }

    Optional<DisruptionBudget> budget(Ref ref) {
        return find(WatchedKind.PodDisruptionBudget, ref, DisruptionBudget.class);
    }

    /** With the devices of its claims. */
    Optional<PodObject> pod(Ref ref) {
        return find(WatchedKind.Pod, ref, PodObject.class)
                .map(pod -> pod.references().equals(References.NONE) ? pod : resolved(ref, pod));
    }

    Optional<String> nodeOf(ObjectKey key) {
        return Optional.ofNullable(all(key.kind()).get(key.ref())).map(Seen::node);
    }

    Stream<ObjectKey> podsOn(Set<String> nodes) {
        return all(WatchedKind.Pod).entrySet().stream()
                .filter(pod -> pod.getValue().node() != null
                        && nodes.contains(pod.getValue().node()))
                .map(pod -> ObjectKey.pod(pod.getKey()));
    }

    /** By node, those of each pool's latest generation. */
    Map<String, List<Slice>> slices() {
        List<Slice> slices = values(WatchedKind.ResourceSlice, Slice.class)
                .filter(slice -> slice.node() != null)
                .toList();
        Predicate<Slice> current = Slice.currentAmong(slices);
        return slices.stream()
                .filter(current)
                .sorted(Comparator.comparing(Slice::name))
                .collect(Collectors.groupingBy(slice -> requireNonNull(slice.node())));
    }

    Map<String, RealNode> realNodes() {
        return Collections.unmodifiableMap(realNodes);
    }

    private Object translate(ObjectKey key, ObjectNode object) {
        if (object.at("/metadata/annotations") instanceof ObjectNode annotations) {
            annotations.remove(LastApplied.ANNOTATION);
        }
        return switch (key.kind()) {
            case Node -> {
                RealNode real = RealNode.of(object, realNodes.get(key.ref().name()));
                realNodes.put(key.ref().name(), real);
                yield TRANSLATOR.node(real.withoutMarks(object)).value();
            }
            case Pod -> TRANSLATOR.pod(object).value();
            case PodDisruptionBudget -> TRANSLATOR.budget(object).value();
            case ResourceSlice -> TRANSLATOR.slice(object).value();
            case ResourceClaim -> TRANSLATOR.claim(object).value();
            case DeviceClass -> TRANSLATOR.deviceClass(object).value();
        };
    }

    private void changed(ObjectKey key, @Nullable String node) {
        switch (key.kind()) {
            case Node, PodDisruptionBudget, Pod -> changes.add(key);
            case ResourceSlice -> Optional.ofNullable(node).map(ObjectKey::node).ifPresent(changes::add);
            case ResourceClaim, DeviceClass -> {}
        }
    }

    private PodObject resolved(Ref ref, PodObject pod) {
        References references = pod.references();
        List<Entry<Claim>> claims = Stream.concat(
                        references.claims().stream().map(ClaimReference::claim),
                        Stream.ofNullable(references.extended()).map(References.ExtendedClaim::claim))
                .filter(Objects::nonNull)
                .flatMap(name -> find(WatchedKind.ResourceClaim, new Ref(ref.namespace(), name), Claim.class).stream())
                .map(claim -> entry(ObjectKind.ResourceClaim, claim.ref(), claim))
                .toList();
        List<Entry<DeviceClass>> classes = values(WatchedKind.DeviceClass, DeviceClass.class)
                .map(one -> entry(ObjectKind.DeviceClass, Ref.of(one.name()), one))
                .toList();
        return Resolver.resolve(entry(ObjectKind.Pod, ref, pod), claims, classes);
    }

    private static <T> Entry<T> entry(ObjectKind kind, Ref ref, T value) {
        return new Entry<>(kind, ref, 0, NOWHERE, value, List.of(), null);
    }

    private <T> Optional<T> find(WatchedKind kind, Ref ref, Class<T> type) {
        return Optional.ofNullable(all(kind).get(ref)).map(Seen::value).map(type::cast);
    }

    private <T> Stream<T> values(WatchedKind kind, Class<T> type) {
        return all(kind).values().stream()
                .map(Seen::value)
                .filter(Objects::nonNull)
                .map(type::cast);
    }

    private Map<Ref, Seen> all(WatchedKind kind) {
        return requireNonNull(objects.get(kind));
    }
}
