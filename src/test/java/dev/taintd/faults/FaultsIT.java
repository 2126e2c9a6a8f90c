package dev.taintd.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Replicas under load and faults, judged by their history. {@code -Dfaults.rounds} makes the run longer.
 * {@code -Dfaults.seed} chooses the faults' order, their victims and the clients' dice; timing is still the machine's.
 */
@Tag("slow")
class FaultsIT {

    private static final int ROUNDS = Integer.getInteger("faults.rounds", 1);
    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int WRITES_BETWEEN_FAULTS = 300;

    private final Random random = new Random(SEED);

    @Test
    void everyPromiseHoldsUnderEveryFault() throws IOException, SQLException {
        try (Deployment deployment = Deployment.replicated(3).start();
                Load load = new Load(deployment, random)) {
            Map<Fault, Duration> silences = new EnumMap<>(Fault.class);
            load.awaitWrites(WRITES_BETWEEN_FAULTS);
            for (Fault fault : schedule()) {
                load.journal().takeLongestSilence();
                fault.strike(deployment.replicas().get(random.nextInt(3)), deployment, load, random);
                deployment.awaitReady();
                load.awaitWrites(WRITES_BETWEEN_FAULTS);
                silences.merge(fault, load.journal().takeLongestSilence(), (a, b) -> Collections.max(List.of(a, b)));
            }
            History history = load.finish();

            Map<String, Long> events = count(history.feed(), History.Event::type);
            System.out.printf(
                    "Seed %d, %d rounds: %d writes answered, %d read back, %d calls failed, %d events %s%n"
                            + "Longest time without an answered write: %s%n",
                    SEED,
                    ROUNDS,
                    history.answered().size(),
                    history.readBacks().size(),
                    load.journal().failures(),
                    history.feed().size(),
                    events,
                    silences);
            assertThat(Checker.check(history)).as("seed %d", SEED).isEmpty();
            assertThat(events)
                    .as("what the load must bring about for the checks to mean anything")
                    .containsKeys(
                            "pod.created",
                            "pod.bound",
                            "pod.evicted",
                            "pod.eviction-cancelled",
                            "drain.node-verifying",
                            "drain.node-done",
                            "feed.restored");
        }
    }

    /** The events' primary key has to go too: without the lock, it alone still fails the second of two writers. */
    @Test
    void aBrokenLockIsCaught() throws IOException {
        try (Deployment deployment = Deployment.of(2)) {
            deployment.replicas().forEach(replica -> replica.network().rewrite("from feed for update", "from feed"));
            deployment.start();
            deployment.postgres().direct().execute("alter table event drop constraint event_pkey");
            try (Load load = new Load(deployment, random)) {
                load.awaitWritesOrJam(500);

                Map<Violation.Kind, Long> found = count(Checker.check(load.finish()), Violation::kind);

                System.out.println("Without the lock: " + found);
                assertThat(found.keySet())
                        .containsAnyOf(
                                Violation.Kind.LOST_WRITE, Violation.Kind.READERS_DISAGREE, Violation.Kind.OVERFILLED);
            }
        }
    }

    private List<Fault> schedule() {
        List<Fault> schedule = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            schedule.addAll(List.of(Fault.values()));
        }
        Collections.shuffle(schedule, random);
        return schedule;
    }

    private static <T, K> Map<K, Long> count(List<T> items, Function<T, K> key) {
        return items.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.counting()));
    }
}
