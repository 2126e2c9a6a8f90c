package dev.taintd.kubernetes.connector;

import dev.taintd.cluster.ClusterFault;
import dev.taintd.cluster.ClusterReport;
import dev.taintd.store.Store;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that lives from a first list of the cluster until the cluster, or the lease, is lost. */
final class Connection implements AutoCloseable {

    /** How long each kind of call may go on in one pass. */
    private static final Duration SHARE = Duration.ofMillis(200);

    private final Connector.Parts parts;
    private final ChangeQueue changes = new ChangeQueue();
    private final Every probes = new Every(Duration.ofSeconds(1));
    private final Watches watches;
    private final Mirror mirror;
    private final Attempts attempts;
    private final NodeMarker marker;
    private final PodEvictor evictor;
    private final DrainWitness witness;

    Connection(Connector.Parts parts) {
        this.parts = parts;
        ClusterView view = new ClusterView(changes);
        this.mirror = new Mirror(parts, view, changes);
        this.attempts = new Attempts(parts.lease());
        this.marker = new NodeMarker(parts.client(), view, attempts);
        this.evictor = new PodEvictor(parts, view, changes, attempts);
        this.witness = new DrainWitness(parts, view, changes);
        this.watches = new Watches(parts.client(), view);
    }

    /** @return whether more is left to do at once */
    boolean pass() {
        if (probes.isDue()) {
            parts.client().probe();
        }
        if (!watches.haveListed()) {
            return false;
        }
        mirror.step();
        boolean more = isCaughtUp() && parts.settings().acts() && act();
        return more || !changes.isEmpty();
    }

    /** Nothing is written to the cluster before. */
    boolean isCaughtUp() {
        return mirror.hasCaughtUp();
    }

    /** Empty until it has caught up. */
    Optional<Duration> behind() {
        return isCaughtUp() ? Optional.of(changes.behind()) : Optional.empty();
    }

    List<ClusterFault> untranslated() {
        return first(mirror.faults());
    }

    List<ClusterFault> refused() {
        return first(attempts.refusals());
    }

    @Override
    public void close() {
        watches.close();
    }

    private boolean act() {
        Store.View stored = parts.store().view();
        boolean marking = marker.step(stored, share());
        boolean evicting = evictor.step(stored.now(), share());
        witness.step(
                stored,
                mirror.faults().map(ClusterFault::node).filter(Objects::nonNull).collect(Collectors.toSet()),
                share());
        return marking || evicting;
    }

    private static BooleanSupplier share() {
        long began = System.nanoTime();
        return () -> System.nanoTime() - began < SHARE.toNanos();
    }

    private static List<ClusterFault> first(Stream<ClusterFault> faults) {
        return faults.limit(ClusterReport.MAX_FAULTS)
                .sorted(Comparator.comparing(ClusterFault::toString))
                .toList();
    }
}
