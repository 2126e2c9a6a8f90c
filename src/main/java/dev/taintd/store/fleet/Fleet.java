package dev.taintd.store.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.model.Resource;
import dev.taintd.model.Times;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.rules.Demand;
import dev.taintd.rules.Host;
import dev.taintd.rules.Usage;
import dev.taintd.store.pod.Waiting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The in-memory copy of everything but pods: the nodes, what their pods take up, and the catalog of other kinds.
 * A published fleet never changes. A draft works on a fork, which is published once it has committed.
 */
public final class Fleet {

    private final SortedByName<Host> hosts;
    private final Map<Kind<?>, SortedByName<Resource<?>>> catalog = new HashMap<>();

    /** Pods can still be stopping on a node that was deleted, and count again if it comes back. */
    private final Map<String, Usage> withoutNode = new HashMap<>();

    private Waiting waiting = Waiting.NONE;
    private long nodeBytes;
    private long catalogBytes;
    private @Nullable Instant noExpiryBefore;

    public Fleet() {
        hosts = new SortedByName<>(host -> host.node().meta());
    }

    private Fleet(Fleet base) {
        hosts = base.hosts.fork();
        base.catalog.forEach((kind, items) -> catalog.put(kind, items.fork()));
        withoutNode.putAll(base.withoutNode);
        waiting = base.waiting;
        nodeBytes = base.nodeBytes;
        catalogBytes = base.catalogBytes;
        noExpiryBefore = base.noExpiryBefore;
    }

    /** In name order. A draft's list follows its changes, so copy it to change nodes while going through it. */
    public List<Host> hosts() {
        return hosts.all();
    }

    public Stream<Node> nodes() {
        return hosts().stream().map(Host::node);
    }

    public Optional<Host> host(String name) {
        return Optional.ofNullable(hosts.get(Ref.of(name)));
    }

    public Optional<Node> node(String name) {
        return host(name).map(Host::node);
    }

    public Node requireNode(String name) {
        return node(name).orElseThrow(() -> ProblemException.notFound("node", name));
    }

    /** For a list of names in a body: each that is unknown is a fault under this pointer. */
    public List<Host> requireHosts(List<String> names, String pointer) {
        List<Violation> faults = new ArrayList<>();
        for (int index = 0; index < names.size(); index++) {
            if (host(names.get(index)).isEmpty()) {
                faults.add(new Violation(
                        pointer + "/" + index, "node " + Violation.quote(names.get(index)) + " is not registered"));
            }
        }
        if (!faults.isEmpty()) {
            throw ProblemException.invalid(faults);
        }
        return names.stream()
                .distinct()
                .sorted()
                .flatMap(name -> host(name).stream())
                .toList();
    }

    /** In name order. */
    public <T extends Resource<T>> List<T> all(Kind<T> kind) {
        SortedByName<Resource<?>> items = catalog.get(kind);
        return items == null
                ? List.of()
                : items.all().stream().map(kind.type()::cast).toList();
    }

    public int count(Kind<?> kind) {
        SortedByName<Resource<?>> items = catalog.get(kind);
        return items == null ? 0 : items.all().size();
    }

    /** An index of one kind, built when first asked for and kept until the kind changes. A kind has only one. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T extends Resource<T>, I> I index(Kind<T> kind, Function<List<T>, I> build) {
        SortedByName<Resource<?>> items = catalog.get(kind);
        return items == null ? build.apply(List.of()) : (I) items.derived(() -> build.apply(all(kind)));
    }

    /** By {@link HeapSize}'s estimate. */
    public long nodeBytes() {
        return nodeBytes;
    }

    public long catalogBytes() {
        return catalogBytes;
    }

    public <T extends Resource<T>> Optional<T> find(Kind<T> kind, Ref ref) {
        SortedByName<Resource<?>> items = catalog.get(kind);
        return Optional.ofNullable(items == null ? null : kind.type().cast(items.get(ref)));
    }

    /** Refuses a uid that a caller has chosen if a node or a resource of the catalog has it. */
    public void requireUnused(String uid) {
        if (Stream.concat(nodes(), catalog.values().stream().flatMap(items -> items.all().stream()))
                .anyMatch(resource -> resource.meta().uid().equals(uid))) {
            throw ProblemType.CONFLICT.because("the uid " + uid + " was used for another request");
        }
    }

    public Waiting waiting() {
        return waiting;
    }

    /** A node whose nominations change is worth a new look by the pending pods. */
    public void setWaiting(Waiting changed) {
        if (!changed.nominations().equals(waiting.nominations())) {
            Stream.concat(onlyIn(changed, waiting), onlyIn(waiting, changed))
                    .forEach(node -> host(node).ifPresent(host -> setUsage(node, host.usage())));
        }
        waiting = changed;
    }

    /** No hold lapses earlier; null if none ever does. */
    public @Nullable Instant noExpiryBefore() {
        return noExpiryBefore;
    }

    /** The nodes with a hold that has lapsed by now. Unless one may have, this looks at none of them. */
    public List<Node> withLapsedHolds(Instant now) {
        if (noExpiryBefore == null || noExpiryBefore.isAfter(now)) {
            return List.of();
        }
        return nodes().filter(node -> {
                    Instant expiry = node.nextExpiry();
                    return expiry != null && !expiry.isAfter(now);
                })
                .toList();
    }

    /** A copy to try things on. */
    public Fleet fork() {
        return new Fleet(this);
    }

    /** Renewals and sweeps leave the bound too early, which costs a needless search until it is worked out again. */
    public void refreshExpiry(Instant now) {
        if (noExpiryBefore != null && !noExpiryBefore.isAfter(now)) {
            noExpiryBefore = nodes().map(Node::nextExpiry)
                    .filter(Objects::nonNull)
                    .min(Comparator.naturalOrder())
                    .orElse(null);
        }
    }

    /** @param node null to remove it */
    public void setNode(String name, @Nullable Node node) {
        nodeBytes += HeapSize.of(node) - HeapSize.of(node(name).orElse(null));
        Usage usage =
                host(name).map(Host::usage).orElseGet(() -> requireNonNullElse(withoutNode.remove(name), Usage.NONE));
        hosts.set(Ref.of(name), node == null ? null : new Host(node, usage));
        if (node == null) {
            setUsage(name, usage);
        } else {
            noExpiryBefore = Times.earlier(noExpiryBefore, node.nextExpiry());
        }
    }

    void setUsage(String name, Usage usage) {
        Host host = hosts.get(Ref.of(name));
        if (host != null) {
            hosts.set(Ref.of(name), host.using(usage));
        } else if (usage.pods() > 0) {
            withoutNode.put(name, usage);
        } else {
            withoutNode.remove(name);
        }
    }

    /** Accounts for a pod's change. Null is a pod that does not exist. */
    public void move(@Nullable Pod before, @Nullable Pod after) {
        setWaiting(waiting.after(requireNonNullElse(before, after).uid(), after));
        String from = before == null ? null : before.occupiedNode();
        String to = after == null ? null : after.occupiedNode();
        boolean stays = before != null
                && after != null
                && Objects.equals(from, to)
                && before.spec().daemon() == after.spec().daemon();
        if (before != null && from != null && !stays) {
            occupy(from, before, -1);
        }
        if (after != null && to != null && !stays) {
            occupy(to, after, 1);
        }
    }

    /** @param resource null to remove it */
    public void set(Kind<?> kind, Ref ref, @Nullable Resource<?> resource) {
        SortedByName<Resource<?>> items = catalog.computeIfAbsent(kind, absent -> new SortedByName<>(Resource::meta));
        catalogBytes += HeapSize.ofJson(resource) - HeapSize.ofJson(items.get(ref));
        items.set(ref, resource);
    }

    private void occupy(String node, Pod pod, int count) {
        Host host = hosts.get(Ref.of(node));
        if (host != null) {
            hosts.set(Ref.of(node), host.plus(Demand.of(pod), count));
        } else {
            setUsage(node, withoutNode.getOrDefault(node, Usage.NONE).plus(Demand.of(pod), count));
        }
    }

    private static Stream<String> onlyIn(Waiting these, Waiting others) {
        return these.nominations().entrySet().stream()
                .filter(entry -> !others.nominations().entrySet().contains(entry))
                .map(entry -> entry.getValue().node());
    }
}
