package dev.taintd.placement;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Ref;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Tells from memory whether some changed nodes give a pending pod any chance. Equal specs are judged once. */
final class PendingFilter {
    private final Fleet fleet;
    private final Predicate<Host> isChanged;
    private final List<Host> changed;
    private final Instant now;
    private final IdentityHashMap<PodSpec, Boolean> bySpec = new IdentityHashMap<>();
    private final Set<Ref> triedGroups = new HashSet<>();

    PendingFilter(Fleet fleet, Predicate<Host> isChanged, Instant now) {
        this.fleet = fleet;
        this.isChanged = isChanged;
        this.changed = fleet.hosts().stream().filter(isChanged).toList();
        this.now = now;
    }

    /** A preemptor whose node has changed or gone may have to move on, to any other. */
    boolean isWorthTrying(Pod pod) {
        if (pod.spec().groupSize() != null && triedGroups.contains(pod.gang())) {
            return false;
        }
        String nominated = pod.status().nominatedNodeName();
        if (nominated == null) {
            return bySpec.computeIfAbsent(pod.spec(), spec -> anyChanged(spec, true));
        }
        return fleet.host(nominated).filter(isChanged.negate()).isEmpty() || anyChanged(pod.spec(), false);
    }

    /** If a pod was tried and found nothing at all, neither will its equals. A group is tried as one. */
    void noteTried(Pod tried) {
        if (tried.pending() && tried.spec().groupSize() != null) {
            triedGroups.add(requireNonNull(tried.gang()));
        } else if (tried.pending() && tried.status().nominatedNodeName() == null) {
            bySpec.put(tried.spec(), false);
        }
    }

    private boolean anyChanged(PodSpec spec, boolean preempting) {
        Judge judge = new Judge(spec, now);
        List<Host> candidates = Placement.candidates(fleet, spec);
        return (candidates.size() < changed.size() ? candidates : changed)
                .stream().anyMatch(host -> judge.fits(host) || (preempting && Preemption.mayHelp(judge, host)));
    }
}
