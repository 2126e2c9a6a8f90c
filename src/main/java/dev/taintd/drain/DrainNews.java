package dev.taintd.drain;

import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.model.DrainPart;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.Taint;
import dev.taintd.store.Feed;
import dev.taintd.store.Store;
import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.FeedPage;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodEvent;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has happened between two of the runner's passes, as far as a drain could be waiting for it. */
final class DrainNews {

    private enum Change {
        /** The events are no longer in memory, so anything may have happened. */
        UNKNOWN,
        /** A node or the eviction policy, and so perhaps who is out or where there is room. */
        FLEET,
        ROOM,
        BUDGETS
    }

    /** A node without the times and reasons of its holds, so that a renewal changes nothing. */
    private record Essence(Node bare, List<Taint> taints, List<List<String>> holders, List<Optional<Instant>> starts) {

        static Essence of(Node node) {
            Meta meta = Meta.of(node.ref(), node.meta().labels(), Map.of());
            return new Essence(
                    node.withMeta(meta).withTaints(List.of()).withDevices(device -> device.withTaints(List.of())),
                    node.allTaints().map(HeldTaint::taint).toList(),
                    node.allTaints().map(HeldTaint::holders).toList(),
                    node.allTaints()
                            .map(held -> Optional.ofNullable(held.startsAt()))
                            .toList());
        }
    }

    private final Set<Change> changes = EnumSet.noneOf(Change.class);

    /** The names of the drains in which a node has changed its state. */
    private final Set<String> stepped = new HashSet<>();

    /** The keys of the holds that changed nodes have, and that have yet to start. */
    private final Set<String> planned = new HashSet<>();

    /** The names of the drains with a node whose pods have changed, and are still to be weighed. */
    private final Set<String> lightened = new HashSet<>();

    /** By drain, the nodes in hand that have changed, or whose pods have. */
    private final Map<String, Set<String>> inHand = new HashMap<>();

    DrainNews(Store.@Nullable View earlier, Store.View view, Feed feed) {
        FeedPage page = earlier == null ? null : feed.recent(earlier.position(), EventFilter.ALL, Integer.MAX_VALUE);
        if (earlier == null
                || page == null
                || page.cursor().number() < view.position().number()) {
            changes.add(Change.UNKNOWN);
            return;
        }
        for (Event event : page.events()) {
            if (event.position().number() > view.position().number()) {
                break;
            } else if (event.isAboutNode()) {
                nodeChanged(earlier.fleet().node(event.subject()), view.fleet().node(event.subject()));
                view.fleet().node(event.subject()).stream()
                        .flatMap(Node::allTaints)
                        .filter(held -> held.holds().stream().anyMatch(hold -> !hold.startedBy(earlier.now())))
                        .forEach(held -> planned.add(held.taint().key()));
            } else if (event.isAboutPod()) {
                podChanged(event, view.fleet());
            } else if (EvictionPolicy.KIND.owns(event)) {
                changes.add(Change.FLEET);
            } else if (event.namespace() != null) {
                changes.add(Change.BUDGETS);
            }
        }
    }

    boolean isUnknown() {
        return changes.contains(Change.UNKNOWN);
    }

    boolean hasStepped(Drain drain) {
        return stepped.contains(drain.name());
    }

    /** Whether a standing drain has a new time to look out for. */
    boolean hasPlanned(Drain drain) {
        Trigger trigger = drain.spec().trigger();
        return trigger != null && trigger.keys().stream().anyMatch(planned::contains);
    }

    Set<String> changedInHand(Drain drain) {
        return inHand.getOrDefault(drain.name(), Set.of());
    }

    boolean mayUnblock(Drain drain, NodeSearch search) {
        return changes.contains(Change.FLEET)
                || ((changes.contains(Change.ROOM) || lightened.contains(drain.name())) && search.waitsForRoom())
                || (changes.contains(Change.BUDGETS) && search.waitsForBudget());
    }

    private void nodeChanged(Optional<Node> before, Optional<Node> after) {
        if (before.map(Essence::of).equals(after.map(Essence::of))) {
            return;
        }
        changes.add(Change.FLEET);
        List<DrainPart> partsBefore = before.map(Node::drains).orElse(List.of());
        List<DrainPart> partsAfter = after.map(Node::drains).orElse(List.of());
        Stream.concat(
                        partsBefore.stream().filter(part -> !partsAfter.contains(part)),
                        partsAfter.stream()
                                .filter(part -> (part.state() != DrainPart.State.Waiting || part.repair() != null)
                                        && !partsBefore.contains(part)))
                .forEach(part -> stepped.add(part.drain()));
        after.ifPresent(this::touch);
    }

    private void podChanged(Event event, Fleet fleet) {
        boolean left = PodEvent.isDeparture(event);
        if (left || PodEvent.BOUND.is(event) || PodEvent.UPDATED.is(event) || PodEvent.CREATED.is(event)) {
            changes.add(Change.BUDGETS);
            Optional.ofNullable(event.node()).flatMap(fleet::node).ifPresent(this::touch);
        }
        if (left) {
            changes.add(Change.ROOM);
        }
    }

    private void touch(Node node) {
        for (DrainPart part : node.drains()) {
            if (part.state().inHand()) {
                inHand.computeIfAbsent(part.drain(), first -> new HashSet<>()).add(node.name());
            }
            if (part.state() == DrainPart.State.Waiting || part.lettingFinish()) {
                lightened.add(part.drain());
            }
        }
    }
}
