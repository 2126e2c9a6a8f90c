package dev.taintd.placement;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.Plural;
import dev.taintd.model.Pod;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.rules.Seats;
import dev.taintd.rules.Survey;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where some pods' replacements would go: all placed together, most important first, and without preemption. */
public final class Relocation {

    /** Neither is set for a daemon's pod, which has no replacement elsewhere. */
    public record Landing(
            @Nullable Pod replacement, @Nullable String stranded) {
        public static final Landing NONE = new Landing(null, null);

        public @Nullable String node() {
            return replacement == null ? null : replacement.status().nodeName();
        }
    }

    private final Placement placement;
    private final Draft draft;
    private final Fleet fleet;

    /** One for each spec and time of departure, so that equal pods share their verdicts on the taints. */
    private final IdentityHashMap<PodSpec, Map<Instant, Judge>> judges = new IdentityHashMap<>();

    /** While room only shrinks, a spec that found none never will. */
    private final IdentityHashMap<Judge, Landing> strandings = new IdentityHashMap<>();

    /** @param fleet a fork, which the moves change */
    public Relocation(Placement placement, Draft draft, Fleet fleet) {
        this.placement = placement;
        this.draft = draft;
        this.fleet = fleet;
    }

    /**
     * @param departure when each goes, by which time a window may have begun
     * @return by uid, in the order of placing
     */
    public Map<String, Landing> move(List<Pod> pods, Function<Pod, Instant> departure) {
        pods.forEach(pod -> fleet.move(pod, null));
        Map<Object, List<Pod>> units = pods.stream()
                .filter(pod -> !pod.spec().daemon())
                .sorted(Comparator.comparingInt((Pod pod) -> pod.spec().rank()).reversed())
                .collect(Collectors.groupingBy(
                        pod -> pod.spec().groupSize() == null ? pod.uid() : requireNonNull(pod.gang()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        Map<String, Landing> landings = new LinkedHashMap<>();
        units.values().forEach(unit -> landings.putAll(placeWhole(unit, departure)));
        return landings;
    }

    /** @param unit one pod, or the members of a group that has a size */
    private Map<String, Landing> placeWhole(List<Pod> unit, Function<Pod, Instant> departure) {
        Map<String, Landing> landings = new LinkedHashMap<>();
        for (Pod pod : unit.size() == 1 ? unit : new Seats(unit, fleet.hosts(), draft.now(), false).hardestFirst()) {
            draft.keepAlive();
            landings.put(pod.uid(), place(pod, departure.apply(pod)));
        }
        List<Pod> placed = landings.values().stream()
                .map(Landing::replacement)
                .filter(Objects::nonNull)
                .toList();
        int needed = Math.min(unit.size(), PendingGroup.sizeOf(unit));
        if (!placed.isEmpty() && placed.size() < needed) {
            placed.forEach(replacement -> fleet.move(replacement, null));
            strandings.clear();
            Landing stranded = new Landing(
                    null,
                    "Group %s needs %s at once, and %d would fit."
                            .formatted(unit.get(0).spec().group(), Plural.of(needed, "member"), placed.size()));
            landings.replaceAll((uid, landing) -> stranded);
        }
        return landings;
    }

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
        Pod replacement =
                pod.withStatus(PodStatus.PENDING.bound(host.name(), requireNonNull(judge.devices(host)), time));
        fleet.move(null, replacement);
        return new Landing(replacement, null);
    }
}
