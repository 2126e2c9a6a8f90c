package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Countdown;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import dev.taintd.rules.Countdowns;
import dev.taintd.rules.Outlook;
import dev.taintd.rules.Timeline;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * What will become of bound pods, on one state of the nodes. Each node's future is worked out once, and so is each
 * {@link dev.taintd.store.pod.PodClass}'s, whose members share one status.
 */
public final class Outlooks {

    private record Known(PodSpec spec, List<Countdown> countdowns, Outlook outlook) {}

    private final Fleet fleet;
    private final Instant now;
    private final Map<String, Timeline> timelines = new HashMap<>();
    private final IdentityHashMap<PodStatus, Known> byStatus = new IdentityHashMap<>();

    public Outlooks(Fleet fleet, Instant now) {
        this.fleet = fleet;
        this.now = now;
    }

    /** @param unit one pod, or the members of a group */
    public Outlook of(List<Pod> unit) {
        Outlook outlook = Outlook.STAYS;
        for (Pod pod : unit) {
            outlook = outlook.sooner(known(pod).outlook());
        }
        return outlook;
    }

    /** The countdowns that the pod has, or will have once the backlog reaches it. */
    public List<Countdown> countdownsOf(Pod pod) {
        return known(pod).countdowns();
    }

    private Known known(Pod pod) {
        PodStatus status = pod.status();
        Known known = byStatus.get(status);
        if (known == null || !known.spec().equals(pod.spec())) {
            Node node = fleet.requireNode(requireNonNull(status.nodeName()));
            known = new Known(
                    pod.spec(),
                    Countdowns.of(pod.spec(), node, status.devices(), status.countdowns(), now),
                    timelines
                            .computeIfAbsent(node.name(), name -> new Timeline(node, now))
                            .outlookOf(pod));
            byStatus.put(status, known);
        }
        return known;
    }
}
