package dev.taintd.store.draft;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.access.Caller;
import dev.taintd.admission.Namespace;
import dev.taintd.admission.RuntimeClass;
import dev.taintd.model.Allocation;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Exit;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Quantity;
import dev.taintd.model.Ref;
import dev.taintd.model.Resource;
import dev.taintd.rules.Demand;
import dev.taintd.rules.Host;
import dev.taintd.rules.Usage;
import dev.taintd.store.fleet.Kind;
import dev.taintd.store.pod.PodEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A draft undoes step by step. The model undoes by going back to a copy of itself, and the two must agree. */
class DraftUndoTest {

    private static final Instant NOW = Instant.parse("2031-03-01T12:00:00Z");

    /** Few, so that the steps keep meeting what earlier ones saved, deleted or undid. */
    private static final List<String> NAMES = List.of("a", "b", "c");

    private static final List<String> UIDS = List.of("u1", "u2", "u3", "u4", "u5");

    /**
     * @param resources of all kinds, oldest first
     * @param history each change as its version and its actor
     */
    private record Model(Map<Key, Resource<?>> resources, List<String> history) {

        Model copy() {
            return new Model(new LinkedHashMap<>(resources), new ArrayList<>(history));
        }

        <T> List<T> all(Class<T> type) {
            return resources.values().stream()
                    .filter(type::isInstance)
                    .map(type::cast)
                    .toList();
        }

        <T extends Resource<T>> List<T> byName(Class<T> type) {
            return all(type).stream().sorted(comparing(Resource::name)).toList();
        }

        List<Pod> pods(Predicate<Pod> wanted) {
            return all(Pod.class).stream().filter(wanted).toList();
        }
    }

    /** @param id a pod's uid, or any other resource's name */
    private record Key(Class<?> type, String id) {}

    private static final class Refusal extends RuntimeException {}

    private final Draft draft = Draft.scratch(NOW);
    private Model model = new Model(new LinkedHashMap<>(), new ArrayList<>());
    private Random random;

    static IntStream seeds() {
        return IntStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anAttemptThatThrowsLeavesNoTraceHoweverDeepItIs(int seed) {
        random = new Random(seed);
        for (int count = 0; count < 25; count++) {
            attempt(0);
        }
    }

    /** A refusal is either caught here or also fails the attempt around this one. */
    private void attempt(int depth) {
        Model before = model.copy();
        Caller outer = draft.caller();
        Caller actor = Caller.operator("depth-" + depth);
        try {
            draft.attempt(actor, same -> {
                for (int left = random.nextInt(8); left > 0; left--) {
                    step(actor, depth);
                }
                if (random.nextInt(3) == 0) {
                    throw new Refusal();
                }
                return null;
            });
        } catch (Refusal refusal) {
            model = before;
            if (depth > 0 && random.nextInt(4) == 0) {
                throw refusal;
            }
        }
        assertThat(draft.caller()).isEqualTo(outer);
        assertTheFleetIsTheModels();
        assertThePodsAreTheModels();
        assertTheChangesAreTheModels();
    }

    private void step(Caller actor, int depth) {
        if (depth < 3 && random.nextInt(5) == 0) {
            attempt(depth + 1);
            return;
        }
        String version = Integer.toString(model.history().size() + 1);
        String name = pick(NAMES);
        // Everything that the draft would fill in, so that the model never has to learn from the draft.
        Meta meta = new Meta(
                name,
                null,
                "uid-" + name,
                version,
                NOW,
                Map.of("n", "" + random.nextInt()),
                Map.of(),
                null,
                List.of(),
                null);
        switch (random.nextInt(6)) {
            case 0 -> changeNode(Node.named(name).withMeta(meta));
            case 1 -> change(Namespace.KIND, new Namespace(meta, List.of(), List.of(), null));
            case 2 -> change(RuntimeClass.KIND, new RuntimeClass(meta, Map.of(), List.of(), Map.of()));
            default -> changePod(pick(UIDS), version);
        }
        draft.alsoWrite(() -> {});
        draft.defer(() -> {});
        model.history().add(version + " by " + actor.name());
    }

    private void changeNode(Node node) {
        Key key = new Key(Node.class, node.name());
        if (model.resources().containsKey(key) && random.nextBoolean()) {
            draft.delete((Node) model.resources().remove(key));
        } else {
            draft.save(withVersion(node, ""));
            model.resources().put(key, node);
        }
    }

    private <T extends Resource<T>> void change(Kind<T> kind, T resource) {
        Key key = new Key(kind.type(), resource.name());
        if (model.resources().containsKey(key) && random.nextBoolean()) {
            draft.delete(kind, kind.type().cast(model.resources().remove(key)));
        } else {
            draft.save(kind, withVersion(resource, ""));
            model.resources().put(key, resource);
        }
    }

    private void changePod(String uid, String version) {
        Key key = new Key(Pod.class, uid);
        Pod old = (Pod) model.resources().get(key);
        if (old != null && random.nextInt(3) == 0) {
            draft.save(old, PodEvent.DELETED);
            model.resources().remove(key);
        } else {
            Pod pod = old == null ? newPod(uid) : old.withStatus(later(old));
            draft.save(pod, old == null ? PodEvent.CREATED : PodEvent.UPDATED);
            model.resources().put(key, withVersion(pod, version));
        }
    }

    private Pod newPod(String uid) {
        Meta meta = new Meta(pick(NAMES), "team", uid, "", NOW, Map.of(), Map.of(), null, List.of(), null);
        PodSpec spec = PodSpec.EMPTY.with(builder -> {
            builder.requests = Map.of(Quantity.CPU, Quantity.parse("" + (1 + random.nextInt(4))));
            builder.priority = random.nextInt(3);
            builder.group = random.nextBoolean() ? pick(NAMES) : null;
        });
        return new Pod(meta, spec, random.nextBoolean() ? PodStatus.PENDING : bound(uid), null);
    }

    private PodStatus later(Pod pod) {
        if (pod.status().equals(PodStatus.PENDING)) {
            return bound(pod.uid());
        }
        return random.nextBoolean() ? pod.status() : pod.status().ended(NOW, Exit.UNKNOWN);
    }

    /** The node may be absent, as it is for a pod that is still stopping on a deleted one. */
    private PodStatus bound(String uid) {
        return PodStatus.PENDING.bound(
                pick(NAMES), List.of(new Allocation("gpu", new DeviceId(uid, "driver", "pool"))), NOW);
    }

    private void assertTheFleetIsTheModels() {
        assertThat(draft.fleet().nodes().toList()).isEqualTo(model.byName(Node.class));
        assertThat(draft.fleet().all(Namespace.KIND)).isEqualTo(model.byName(Namespace.class));
        assertThat(draft.fleet().all(RuntimeClass.KIND)).isEqualTo(model.byName(RuntimeClass.class));
        for (Host host : draft.fleet().hosts()) {
            Usage usage = Usage.NONE;
            for (Pod pod : model.pods(pod -> host.name().equals(pod.occupiedNode()))) {
                usage = usage.plus(Demand.of(pod), 1);
            }
            assertThat(host.usage()).as("the usage of %s", host.name()).isEqualTo(usage);
        }
    }

    private void assertThePodsAreTheModels() {
        for (String uid : UIDS) {
            assertThat(draft.pods().withUid(uid).orElse(null))
                    .isEqualTo(model.resources().get(new Key(Pod.class, uid)));
        }
        for (String name : NAMES) {
            Ref ref = new Ref("team", name);
            assertThat(draft.pods().named(ref))
                    .isEqualTo(model.pods(pod -> pod.ref().equals(ref)).stream().reduce((older, newer) -> newer));
            assertThat(draft.pods().onNode(name)).isEqualTo(model.pods(pod -> name.equals(pod.occupiedNode())));
            assertThat(draft.pods().inGroup(ref)).isEqualTo(model.pods(pod -> pod.bound() && ref.equals(pod.group())));
        }
    }

    private void assertTheChangesAreTheModels() {
        assertThat(draft.changes().stream()
                        .map(change -> change.resource().meta().version() + " by " + change.actor())
                        .toList())
                .isEqualTo(model.history());
        assertThat(draft.sideWrites()).hasSize(2 * model.history().size());
        assertThat(draft.deferrals()).isEqualTo(model.history().size());
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static <T extends Resource<T>> T withVersion(T resource, String version) {
        Meta old = resource.meta();
        return resource.withMeta(new Meta(
                old.name(), old.namespace(), old.uid(), version, NOW, old.labels(), Map.of(), null, List.of(), null));
    }
}
