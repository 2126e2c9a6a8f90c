package dev.taintd.impact;

import static java.util.Objects.requireNonNull;

import dev.taintd.admission.Admission;
import dev.taintd.model.Owner;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Times;
import dev.taintd.placement.Placement;
import dev.taintd.rules.Holds;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.rules.Survey;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the victims' replacements would go: all placed together, most important first, and without preemption. */
final class Relocation {

    /** Neither is set for a daemon's pod, which has no replacement elsewhere. */
    record Landing(@Nullable String node, @Nullable String stranded) {
        static final Landing NONE = new Landing(null, null);
    }

    private final Placement placement;
    private final Fleet fleet;

    /** One for each spec and time of departure, so that equal victims share their verdicts on the taints. */
    private final IdentityHashMap<PodSpec, Map<Instant, Judge>> judges = new IdentityHashMap<>();

    /** Room only shrinks, so a spec that found none never will. */
    private final IdentityHashMap<Judge, Landing> strandings = new IdentityHashMap<>();

    private Relocation(Placement placement, Fleet fleet) {
        this.placement = placement;
        this.fleet = fleet;
    }

    /**
     * @param victims soonest first
     * @return by uid
     */
    static Map<String, Landing> of(List<Victim> victims, Draft draft, Placement placement) {

        Relocation relocation = new Relocation(placement, draft.fleet().fork());
        victims.forEach(victim -> relocation.fleet.move(victim.pod(), null));
        victims.stream().findFirst().ifPresent(first -> relocation.lapse(first.evictAt()));
        Map<String, Landing> landings = new HashMap<>();
        victims.stream()
                .filter(victim -> !isDaemon(victim.pod()))
                .sorted(Comparator.comparingInt(
                                (Victim victim) -> victim.pod().spec().rank())
                        .reversed())
                .forEachOrdered(victim -> {
                    draft.keepAlive();
                    landings.put(
                            victim.pod().uid(),
                            relocation.place(victim.pod(), Times.later(draft.now(), victim.evictAt())));
                });
        return landings;
    }

    private void lapse(Instant time) {
        fleet.withLapsedHolds(time).forEach(node -> fleet.setNode(node.name(), Holds.lapse(node, time)));
    }

    /** Judged at the time when the victim goes, by which a window may have begun. */
    private Landing place(Pod pod, Instant time) {
        Judge judge = judges.computeIfAbsent(pod.spec(), spec -> new HashMap<>())
                .computeIfAbsent(time, at -> new Judge(pod.spec(), at));
        Host host = strandings.containsKey(judge)
                ? null
                : placement.choose(pod, judge, fleet).orElse(null);
        if (host == null) {
            return strandings.computeIfAbsent(
                    judge, stranded -> new Landing(null, new Survey(judge, fleet.hosts()).summary()));
        }
        fleet.move(
                null, pod.withStatus(PodStatus.PENDING.bound(host.name(), requireNonNull(judge.devices(host)), time)));
        return new Landing(host.name(), null);
    }

    /** One that came from a cluster has no owner here, and is known by what its controller gave it. */
    private static boolean isDaemon(Pod pod) {
        PodSpec spec = pod.spec();
        return pod.ownership() != null
                ? pod.ownership().owner().kind() == Owner.Kind.DaemonSet
                : spec.nodeAffinity() != null
                        && spec.nodeAffinity().pinnedNode().isPresent()
                        && Admission.forDaemon(spec).tolerations().equals(spec.tolerations());
    }
}
