package dev.taintd.health;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Conditions;
import dev.taintd.model.Node;
import dev.taintd.store.fleet.Fleet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** How each zone stands at one moment, and so how fast its failed nodes may be emptied. */
final class Zones {

    private static final String EXCLUDED = "node.kubernetes.io/exclude-disruption";

    private final HealthSettings settings;
    private final Map<String, Zone> byName = new TreeMap<>();
    private final boolean blackout;

    Zones(Fleet fleet, HealthSettings settings) {
        this.settings = settings;
        fleet.nodes()
                .filter(node -> node.heartbeatTimeoutSeconds() != null
                        && !node.meta().labels().containsKey(EXCLUDED))
                .collect(Collectors.groupingBy(Zone::of))
                .forEach((name, nodes) -> byName.put(name, judge(name, nodes)));
        blackout = !byName.isEmpty()
                && byName.values().stream().allMatch(zone -> zone.state() == Zone.State.FullDisruption);
        if (blackout) {
            byName.replaceAll((name, zone) -> new Zone(name, zone.state(), zone.nodes(), zone.unhealthy(), 0));
        }
    }

    List<Zone> all() {
        return List.copyOf(byName.values());
    }

    /** When every zone is down, the fault is more likely taintd's or the network's than the fleet's. */
    boolean blackout() {
        return blackout;
    }

    double nodesPerSecond(String name) {
        Zone zone = byName.get(name);
        return zone != null ? zone.nodesPerSecond() : blackout ? 0 : settings.nodesPerSecond();
    }

    /** Why a failed node has no NoExecute taint yet. */
    String whyWithheld(Node node) {
        Zone zone = byName.get(Zone.of(node));
        if (blackout) {
            return "every zone is down, so no node is emptied";
        }
        if (zone != null && zone.state() == Zone.State.PartialDisruption) {
            return "%d of the %d nodes in its zone are down, so %s"
                    .formatted(
                            zone.unhealthy(),
                            zone.nodes(),
                            zone.nodesPerSecond() == 0
                                    ? "none of them is emptied"
                                    : "only " + zone.nodesPerSecond() + " a second are emptied");
        }
        return "it waits its turn: its zone empties " + nodesPerSecond(Zone.of(node)) + " nodes a second";
    }

    private Zone judge(String name, List<Node> nodes) {
        int unhealthy = (int) nodes.stream()
                .filter(node -> requireNonNull(node.conditions()).state() != Conditions.State.Ready)
                .count();
        if (unhealthy == nodes.size()) {
            return new Zone(name, Zone.State.FullDisruption, nodes.size(), unhealthy, settings.nodesPerSecond());
        }
        if (unhealthy >= settings.unhealthyZoneMinimum()
                && (double) unhealthy / nodes.size() >= settings.unhealthyZoneThreshold()) {
            double rate = nodes.size() > settings.largeZoneSize() ? settings.secondaryNodesPerSecond() : 0;
            return new Zone(name, Zone.State.PartialDisruption, nodes.size(), unhealthy, rate);
        }
        return new Zone(name, Zone.State.Normal, nodes.size(), unhealthy, settings.nodesPerSecond());
    }
}
