package dev.taintd.drain;

import dev.taintd.access.Digests;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Times;
import dev.taintd.rules.Host;
import dev.taintd.store.fleet.Fleet;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where all the nodes of one drain stand. */
public final class Progress {

    record Member(Host host, DrainPart part) {}

    private final Drain drain;
    private final Map<DrainPart.State, List<Member>> byState = new EnumMap<>(DrainPart.State.class);

    /** The nodes that a standing drain watches, and that have never joined it. */
    private final List<Host> bystanders = new ArrayList<>();

    public Progress(Drain drain, Fleet fleet) {
        this.drain = drain;
        Stream<Host> hosts = drain.stands()
                ? fleet.hosts().stream()
                : drain.status().members().stream().flatMap(name -> fleet.host(name).stream());
        hosts.forEach(host -> {
            DrainPart part = drain.partOf(host.node());
            if (part != null) {
                byState.computeIfAbsent(part.state(), absent -> new ArrayList<>())
                        .add(new Member(host, part));
            } else if (drain.stands() && drain.watches(host.node())) {
                bystanders.add(host);
            }
        });
    }

    public DrainStatus.Phase phase() {
        int failed = count(DrainPart.State.Failed);
        Integer maxFailed = drain.spec().maxFailed();
        if (maxFailed != null && failed > maxFailed) {
            return DrainStatus.Phase.Halted;
        }
        if (!drain.stands() && isIdle()) {
            return DrainStatus.Phase.Done;
        }
        return drain.spec().paused() ? DrainStatus.Phase.Paused : DrainStatus.Phase.Running;
    }

    /** Deleted nodes are Done. */
    public int count(DrainPart.State state) {
        return state != DrainPart.State.Done || drain.stands()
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
        if (phase() != DrainStatus.Phase.Running || expectedSince == null || isIdle() || onlyAwaitsRepairs()) {
            return Duration.ZERO;
        }
        Instant lastStep = members()
                .map(member -> member.part().since())
                .reduce(drain.status().startedAt(), Times::later);
        Instant expected = Times.later(
                lastStep.plusSeconds(
                        Math.max(drain.spec().soakSeconds(), drain.spec().letFinishSeconds())),
                expectedSince);
        return Duration.between(expected, Times.later(expected, now));
    }

    /** A repair may take days, and holds nothing up while no node waits. */
    private boolean onlyAwaitsRepairs() {
        return drain.stands()
                && in(DrainPart.State.Waiting).isEmpty()
                && in(DrainPart.State.Draining).isEmpty();
    }

    /** Whether none of its nodes has a step to take. */
    boolean isIdle() {
        return in(DrainPart.State.Waiting).isEmpty()
                && inHand().findAny().isEmpty()
                && in(DrainPart.State.Failed).stream()
                        .noneMatch(member -> member.part().awaitsRetest());
    }

    /** A standing drain has no round to keep nodes free for. */
    boolean hasGroupsToMove() {
        return !drain.stands()
                && in(DrainPart.State.Waiting).stream()
                        .anyMatch(member -> member.host().usage().grouped() > 0);
    }

    long maxUnavailable() {
        long size = drain.stands()
                ? hosts().filter(host -> drain.watches(host.node())).count()
                : drain.status().members().size();
        return Math.max(1, drain.spec().maxUnavailable().of(size));
    }

    /** Stands for the nodes that it takes or watches. */
    String digest() {
        return Digests.of(hosts().map(Host::name).sorted());
    }

    Drain drain() {
        return drain;
    }

    DrainOutlook.Counts counts() {
        return new DrainOutlook.Counts(
                count(DrainPart.State.Waiting),
                count(DrainPart.State.Draining),
                count(DrainPart.State.Drained),
                count(DrainPart.State.Verifying),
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

    /** Its members, and the other nodes that it watches. */
    Stream<Host> hosts() {
        return Stream.concat(members().map(Member::host), bystanders.stream());
    }

    List<Host> bystanders() {
        return bystanders;
    }

    Stream<Member> inHand() {
        return byState.entrySet().stream()
                .filter(state -> state.getKey().inHand())
                .flatMap(state -> state.getValue().stream());
    }

    Stream<Member> lettingFinish() {
        return in(DrainPart.State.Draining).stream()
                .filter(member -> member.part().lettingFinish());
    }

    /** Long ago if no node is Done. */
    Instant lastCompletion() {
        return in(DrainPart.State.Done).stream()
                .map(member -> member.part().since())
                .reduce(Instant.EPOCH, Times::later);
    }
}
