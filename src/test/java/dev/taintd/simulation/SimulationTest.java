package dev.taintd.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays all the features together, and asks what a user would. docs/developing.md says how to run many seeds. */
class SimulationTest {

    private static final int QUICK_SEEDS = 6;
    private static final int FIRST = Integer.getInteger("simulation.first", 1);
    private static final int SEEDS = Integer.getInteger("simulation.seeds", QUICK_SEEDS);
    private static final int SHRINK_TRIES = Integer.getInteger("simulation.shrink", 400);

    private static final Set<String> MET = new TreeSet<>();

    static IntStream seeds() {
        return IntStream.range(FIRST, FIRST + SEEDS);
    }

    @AfterAll
    static void theOraclesHadSomethingToJudge() {
        if (FIRST == 1 && SEEDS >= QUICK_SEEDS) {
            assertThat(MET)
                    .contains(
                            "DeletionByTaintManager",
                            "a fresh preview is confirmed",
                            "begun in service",
                            "Drained",
                            "waits for Turn");
        }
        if (SEEDS >= 100) {
            assertThat(MET)
                    .contains(
                            "GroupMemberEvicted",
                            "PreemptionByScheduler",
                            "held by Budget",
                            "held by Paused",
                            "a stale preview is refused",
                            "an older preview is confirmed",
                            "a victim with forcedAt",
                            "a victim with lapsesFirst",
                            "a victim with group",
                            "begun while closed",
                            "Draining again",
                            "Drained with a daemon",
                            "waits for Budget",
                            "waits for Pods",
                            "waits for Room",
                            "waits for Window",
                            "a node is waiting",
                            "a node is verifying");
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyPromiseIsKept(int seed) {
        Performance performance = new Performance(MET);
        try {
            new Author(seed, performance).tell();
        } catch (Broken broken) {
            List<Step> shortest = Shrinker.shrink(
                    performance.story(),
                    story -> replay(story)
                            .filter(again -> again.promise().equals(broken.promise()))
                            .isPresent(),
                    SHRINK_TRIES);
            throw new AssertionError(
                    "Seed %d. %s%n%s"
                            .formatted(
                                    seed,
                                    replay(shortest).orElse(broken).getMessage(),
                                    shortest.stream().map(Step::toString).collect(Collectors.joining("\n"))),
                    broken);
        }
    }

    @Test
    void aFailingStoryShrinksToTheStepsThatMatter() {
        List<Integer> story = IntStream.range(0, 100).boxed().toList();

        assertThat(Shrinker.shrink(story, steps -> steps.containsAll(List.of(7, 8, 61)), 400))
                .containsExactly(7, 8, 61);
    }

    private static Optional<Broken> replay(List<Step> story) {
        try {
            story.forEach(new Performance(new HashSet<>())::play);
            return Optional.empty();
        } catch (Broken broken) {
            return Optional.of(broken);
        }
    }
}
