package dev.taintd.drain;

import dev.taintd.model.DrainPart;
import dev.taintd.model.Times;
import dev.taintd.rules.Host;
import dev.taintd.store.fleet.Fleet;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where all the nodes of one drain stand. */
public final class Progress {

    record Member(Host host, DrainPart part) {}

    private final Drain drain;
    private final Map<DrainPart.State, List<Member>> byState = new EnumMap<>(DrainPart.State.class);

    public Progress(Drain drain, Fleet fleet) {
        this.drain = drain;
        for (String name : drain.status().members()) {
            Host host = fleet.host(name).orElse(null);
            DrainPart part = host == null ? null : drain.partOf(host.node());
            if (host != null && part != null) {
                byState.computeIfAbsent(part.state(), absent -> new ArrayList<>())
                        .add(new Member(host, part));
            }
        }
    }

    public DrainStatus.Phase phase() {
        int failed = count(DrainPart.State.Failed);
        if (failed > drain.spec().maxFailed()) {
            return DrainStatus.Phase.Halted;
        }
        if (count(DrainPart.State.Done) + failed == drain.status().members().size()) {
            return DrainStatus.Phase.Done;
        }
        return drain.spec().paused() ? DrainStatus.Phase.Paused : DrainStatus.Phase.Running;
    }

    /** Deleted nodes are Done. */
    public int count(DrainPart.State state) {
        return state != DrainPart.State.Done
                ? in(state).size()
                : drain.status().members().size()
                        - (int) members()
                                .filter(member -> member.part().state() != state)
                                .count();
    }

    /** For how long no node has taken a step although one should have. */
    public Duration idleFor(Instant now) {
        Instant expectedSince =
                inHand().findAny().isPresent() ? Instant.EPOCH : drain.spec().openSince(now);
        return phase() != DrainStatus.Phase.Running || expectedSince == null
                ? Duration.ZERO
                : Duration.between(Times.later(lastStep(), expectedSince), now);
    }

    Drain drain() {
        return drain;
    }

    DrainStatus.Counts counts() {
        return new DrainStatus.Counts(
                count(DrainPart.State.Waiting),
                count(DrainPart.State.Draining),
                count(DrainPart.State.Drained),
                count(DrainPart.State.Done),
                count(DrainPart.State.Failed));
    }

    /** Those that still exist, in name order. */
    List<Member> in(DrainPart.State state) {
        return byState.getOrDefault(state, List.of());
    }

    Stream<Member> members() {
        return byState.values().stream().flatMap(List::stream);
    }

    Stream<Member> inHand() {
        return members().filter(member -> member.part().state().inHand());
    }

    Instant lastStep() {
        return members()
                .map(member -> member.part().since())
                .max(Comparator.naturalOrder())
                .orElse(drain.status().startedAt());
    }
}
