package dev.taintd.eviction;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.rules.Outlook;
import dev.taintd.rules.Timeline;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What will become of bound pods, on one state of the nodes. Each node's future is worked out once. */
public final class Outlooks {
    private final Function<String, Node> nodes;
    private final Instant now;
    private final Map<String, Timeline> timelines = new HashMap<>();

    public Outlooks(Function<String, Node> nodes, Instant now) {
        this.nodes = nodes;
        this.now = now;
    }

    /** @param unit one pod, or the members of a group */
    public Outlook of(List<Pod> unit) {
        Outlook outlook = Outlook.STAYS;
        for (Pod pod : unit) {
            outlook = outlook.sooner(timelines
                    .computeIfAbsent(
                            requireNonNull(pod.status().nodeName()), name -> new Timeline(nodes.apply(name), now))
                    .outlookOf(pod));
        }
        return outlook;
    }
}
