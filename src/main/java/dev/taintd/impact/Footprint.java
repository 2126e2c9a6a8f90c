package dev.taintd.impact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.taintd.eviction.Departures;
import dev.taintd.eviction.NodeEdit;
import dev.taintd.eviction.Outlooks;
import dev.taintd.model.Countdown;
import dev.taintd.model.Node;
import dev.taintd.model.Phase;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.rules.Countdowns;
import dev.taintd.rules.Outlook;
import dev.taintd.store.draft.Change;
import dev.taintd.store.draft.Draft;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** Whom a command has touched, read off its draft's changes. Every route that can evict is judged by this alone. */
final class Footprint {
    private final Draft draft;
    private final Map<String, NodeEdit> edits = new LinkedHashMap<>();

    /** By uid, each changed pod as it was before; empty for a new one. */
    private final Map<String, Optional<Pod>> formerPods = new LinkedHashMap<>();

    final List<Victim> victims = new ArrayList<>();
    final List<Pod> spared = new ArrayList<>();
    final List<Pod> staying = new ArrayList<>();

    /** @param start the draft's position before the command */
    Footprint(Draft draft, long start) {
        this.draft = draft;
        for (Change change : draft.changesAfter(start)) {
            if (change.resource() instanceof Node node) {
                Node before = change.before() instanceof Node known ? known : Node.named(node.name());
                edits.merge(
                        node.name(),
                        new NodeEdit(before, node),
                        (first, last) -> new NodeEdit(first.before(), last.after()));
            } else if (change.resource() instanceof Pod pod) {
                formerPods.putIfAbsent(pod.uid(), Optional.ofNullable((Pod) change.before()));
            }
        }
    }

    List<String> nodes() {
        return List.copyOf(edits.keySet());
    }

    /** Those whose pods may fare otherwise now. */
    List<String> threatenedNodes() {
        return edits.values().stream()
                .filter(edit -> edit.movesCountdowns() || edit.prolongs())
                .map(edit -> edit.after().name())
                .toList();
    }

    /** @param onThreatenedNodes changed or not */
    void sort(List<Pod> onThreatenedNodes) {
        Outlooks before = new Outlooks(
                name -> edits.containsKey(name)
                        ? edits.get(name).before()
                        : draft.fleet().requireNode(name),
                draft.now());
        Outlooks after = new Outlooks(draft.fleet()::requireNode, draft.now());
        Map<String, Predicate<Pod>> staysOn = new HashMap<>();
        Set<Ref> groups = new HashSet<>();
        Stream<Pod> changed = formerPods.keySet().stream().flatMap(uid -> draft.pods().withUid(uid).stream());
        Stream<Pod> unchanged = onThreatenedNodes.stream().filter(pod -> !formerPods.containsKey(pod.uid()));
        for (Pod pod : Stream.concat(changed, unchanged).toList()) {
            if (pod.status().phase() == Phase.Evicted
                    && former(pod).filter(Pod::bound).isPresent()) {
                victims.add(new Victim(pod, draft.now(), null, false, false));
            } else if (pod.bound() && (pod.group() == null || groups.add(pod.group()))) {
                sort(Departures.unit(draft, pod), before, after, staysOn);
            }
        }
        victims.sort(Comparator.comparing(Victim::evictAt));
    }

    private void sort(List<Pod> unit, Outlooks before, Outlooks after, Map<String, Predicate<Pod>> staysOn) {
        Countdown real = after.of(unit).cause();
        Countdown cause = real != null
                ? real
                : Countdowns.soonest(unit.stream()
                        .flatMap(pod -> pod.status().countdowns().stream())
                        .toList());
        Supplier<Outlook> formerly = SingletonSupplier.of(() -> before.of(unit.stream()
                .flatMap(pod -> former(pod).stream())
                .filter(Pod::bound)
                .toList()));
        for (Pod pod : unit) {
            Instant was = former(pod).map(known -> known.status().evictAt()).orElse(null);
            String node = requireNonNull(pod.status().nodeName());
            if (cause != null
                    && (isSooner(pod.status().evictAt(), was)
                            || (real != null
                                    && isSooner(real.evictAt(), formerly.get().dueAt())))) {
                victims.add(new Victim(
                        pod,
                        requireNonNull(cause.evictAt()),
                        cause,
                        real == null,
                        former(pod).isEmpty()));
            } else if (was != null && pod.status().evictAt() == null) {
                spared.add(pod);
            } else if (edits.containsKey(node)
                    && former(pod).isPresent()
                    && staysOn.computeIfAbsent(
                                    node,
                                    name -> requireNonNull(edits.get(name)).staying())
                            .test(pod)) {
                staying.add(pod);
            }
        }
    }

    String digest() {
        MessageDigest digest = sha256();
        Stream.concat(
                        edits.keySet().stream().sorted(),
                        victims.stream().map(Victim::fingerprint).sorted())
                .forEachOrdered(line -> digest.update((line + "\n").getBytes(UTF_8)));
        return HexFormat.of().formatHex(digest.digest(), 0, 16);
    }

    private Optional<Pod> former(Pod pod) {
        return formerPods.getOrDefault(pod.uid(), Optional.of(pod));
    }

    private static boolean isSooner(@Nullable Instant deadline, @Nullable Instant former) {
        return deadline != null && (former == null || deadline.isBefore(former));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    }
}
