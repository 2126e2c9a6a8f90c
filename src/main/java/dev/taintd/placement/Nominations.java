package dev.taintd.placement;

import dev.taintd.model.Phase;
import dev.taintd.model.Pod;
import dev.taintd.rules.Host;
import dev.taintd.store.draft.Draft;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/**
 * The nodes on which a preemptor waits for its victims to stop. Less important pods are kept off them, or they would
 * take each piece of room as it came free, only to be preempted in turn. These are hints: each replica learns them
 * from its own attempts, and checks them against the stored pods before it heeds one.
 */
@Component
class Nominations {

    private record Nominee(String uid, int priority) {}

    private final Map<String, Nominee> byNode = new ConcurrentHashMap<>();

    void nominate(Draft draft, Host host, Pod preemptor) {
        draft.afterCommit(() -> byNode.put(
                host.name(), new Nominee(preemptor.uid(), preemptor.spec().rank())));
    }

    /** The given nodes, less those that a pod at least as important is waiting for. */
    List<Host> openTo(Draft draft, Pod pod, List<Host> hosts) {
        if (byNode.isEmpty() || draft.isScratch()) {
            return hosts;
        }
        Map<String, Nominee> known = Map.copyOf(byNode);
        draft.pods().fetchUids(known.values().stream().map(Nominee::uid).toList());
        draft.pods().fetchNodes(known.keySet());
        Set<String> taken = new HashSet<>();
        known.forEach((node, nominee) -> {
            if (!stillWaits(draft, nominee, node)) {
                draft.afterCommit(() -> byNode.remove(node, nominee));
            } else if (nominee.priority() >= pod.spec().rank() && !nominee.uid().equals(pod.uid())) {
                taken.add(node);
            }
        });
        return hosts.stream().filter(host -> !taken.contains(host.name())).toList();
    }

    private static boolean stillWaits(Draft draft, Nominee nominee, String node) {
        return draft.pods()
                        .withUid(nominee.uid())
                        .filter(pod -> pod.status().phase() == Phase.Pending)
                        .isPresent()
                && draft.pods().onNode(node).stream()
                        .anyMatch(pod -> pod.status().stopping());
    }
}
