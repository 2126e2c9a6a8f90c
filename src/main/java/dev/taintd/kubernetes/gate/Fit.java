package dev.taintd.kubernetes.gate;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Pod;
import dev.taintd.rules.Demand;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.store.fleet.Fleet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts how many equal pods a fleet has room for, by asking the judge that placement asks. */
final class Fit {

    private final Judge judge;
    private final Demand demand;

    Fit(Judge judge) {
        this.judge = judge;
        this.demand = Demand.of(judge.spec());
    }

    /** The fleet's nodes as they would be without these running pods. */
    static List<Host> without(List<Pod> pods, Fleet fleet) {
        if (pods.isEmpty()) {
            return fleet.hosts();
        }
        Map<String, Host> relieved = new HashMap<>();
        for (Pod pod : pods) {
            fleet.host(requireNonNull(pod.occupiedNode()))
                    .ifPresent(host -> relieved.put(
                            host.name(),
                            relieved.getOrDefault(host.name(), host).plus(Demand.of(pod), -1)));
        }
        return fleet.hosts().stream()
                .map(host -> relieved.getOrDefault(host.name(), host))
                .toList();
    }

    /** How many of the wanted pods can be placed where no taint will evict them. */
    int count(List<Host> hosts, int wanted) {
        int fitting = 0;
        for (int index = 0; index < hosts.size() && fitting < wanted; index++) {
            Host host = hosts.get(index);
            if (keeps(host)) {
                int most = wanted - fitting;
                fitting += judge.spec().deviceClaims().isEmpty() ? byHalving(host, most) : oneByOne(host, most);
            }
        }
        return fitting;
    }

    private boolean keeps(Host host) {
        return judge.fits(host) && judge.evictAt(host) == null;
    }

    /** A node without a capacity takes any number, so counting up could take billions of steps. */
    private int byHalving(Host host, int most) {
        int fitting = 1;
        int bound = most;
        while (fitting < bound) {
            int tried = fitting + (bound - fitting + 1) / 2;
            if (keeps(host.plus(demand, tried - 1))) {
                fitting = tried;
            } else {
                bound = tried - 1;
            }
        }
        return fitting;
    }

    /** Each pod takes devices of its own, which soon run out. */
    private int oneByOne(Host start, int most) {
        int fitting = 0;
        for (Host host = start; fitting < most && keeps(host); fitting++) {
            host = host.plus(demand.holding(requireNonNull(judge.devices(host))), 1);
        }
        return fitting;
    }
}
