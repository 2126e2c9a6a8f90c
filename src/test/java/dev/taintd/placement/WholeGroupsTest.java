package dev.taintd.placement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class WholeGroupsTest extends Scenario {

    @Test
    void twoGroupsDoNotDeadlockAndTheOneThatWaitsSaysWhy() {
        nodes("a", "b", "c");
        for (int n = 0; n < 3; n++) {
            member("x", n, 3);
            member("y", n, 3);
        }
        assertThat(podsIn("Bound")).containsExactly("x0", "x1", "x2");
        api.post(PODS + "/x0/finish").ok();
        settle();
        assertThat(pod("y0").path("pendingReason").asString())
                .startsWith("Group y needs 3 members at once: it has 3, and 1 of them fit.");

        List.of("x1", "x2")
                .forEach(name -> api.post(PODS + "/" + name + "/finish").ok());
        settle();
        assertThat(podsIn("Bound")).containsExactly("y0", "y1", "y2");
    }

    @ParameterizedTest(name = "{0} members")
    @ValueSource(ints = {2, PODS_PER_TURN + 2})
    void itPreemptsAroundABudget(int size) {
        for (int n = 0; n < 2 * size; n++) {
            nodes("n" + n);
            submit(
                    "p" + n,
                    on("n" + n),
                    "'requests': {'cpu': '1'}",
                    n < size ? "'labels': {'app': 'web'}" : "'priority': 1");
        }
        api.post(
                        "/v1/namespaces/team/disruption-budgets",
                        named("web", "'selector': {'matchLabels': {'app': 'web'}}", "'minAvailable': " + (size - 1)))
                .ok();

        IntStream.range(0, size).forEach(n -> member("g", n, size, "'priority': 9"));
        settle();

        assertThat(list(PODS + "?phase=Evicted"))
                .hasSize(size)
                .filteredOn(pod -> pod.path("labels").has("app"))
                .hasSize(1);
        assertThat(podsIn("Pending")).isEmpty();
    }

    @Test
    void itPreemptsOnlyIfItThenFitsWholeAndBindsOnceTheLastVictimHasStopped() {
        nodes("a", "b");
        submit("quick", on("a"), "'requests': {'cpu': '1'}");
        submit("slow", on("b"), "'requests': {'cpu': '1'}, 'stopTimeoutSeconds': 60");
        IntStream.range(0, 3).forEach(n -> member("hopeless", n, 3, "'priority': 9"));
        settle();
        assertThat(podsIn("Evicted")).isEmpty();

        IntStream.range(0, 2).forEach(n -> member("g", n, 2, "'priority': 5"));
        submit("thief", "'requests': {'cpu': '1'}");
        settle();
        assertThat(podsIn("Evicted")).containsExactly("quick", "slow");
        assertThat(podsIn("Bound")).isEmpty();

        api.post(PODS + "/slow/finish").ok();
        settle();
        assertThat(podsIn("Bound")).containsExactly("g0", "g1");
    }

    @Test
    void aMemberThatFitsAnywhereLeavesAChoosyOneItsNode() {
        register("a", "'labels': {'gpu': 'yes'}, 'capacity': {'cpu': '1'}");
        nodes("b");
        member("g", 0, 2);
        member("g", 1, 2, "'nodeSelector': {'gpu': 'yes'}");

        assertThat(texts(api.get(PODS).ok().path("items"), "/nodeName")).containsExactly("b", "a");
    }

    @Test
    void boundMembersCountSoOneThatIsRecordedOrReplacedCompletesTheGroup() {
        nodes("a", "b");
        member("g", 0, 2);
        member("g", 1, 2, on("a"));
        assertThat(podsIn("Bound")).hasSize(2);

        api.delete(PODS + "/g0").ok();
        assertThat(member("g", 2, 2).path("nodeName").asString()).isEqualTo("b");
    }

    @Test
    void aPreviewStrandsAllOfAGroupThatWouldNotFitWhole() {
        nodes("a", "b");
        IntStream.range(0, 2).forEach(n -> member("g", n, 2));

        JsonNode impact = api.post(
                        "/v1/taint-changes?dryRun=true&relocate=true",
                        json("{'nodeNames': ['a'], 'add': ['x:NoExecute']}"))
                .ok();
        assertThat(texts(impact.path("evictions"), "/stranded"))
                .hasSize(2)
                .containsOnly("Group g needs 2 members at once, and 1 would fit.");
    }

    @Test
    void aSizeNeedsAGroupAndCannotChange() {
        assertThat(faults(api.post(PODS, named("p", "'groupSize': 2")))).containsExactly("/groupSize");
        member("g", 0, 2);
        assertThat(faults(api.patch(PODS + "/g0", json("{'groupSize': 1}")))).containsExactly("/groupSize");
    }

    private void nodes(String... names) {
        Stream.of(names).forEach(name -> register(name, "'capacity': {'cpu': '1'}"));
    }

    private JsonNode member(String group, int number, int size, String... fields) {
        return submit(
                group + number,
                Stream.concat(
                                Stream.of(fields),
                                Stream.of("'group': '%s', 'groupSize': %d, 'requests': {'cpu': '1'}"
                                        .formatted(group, size)))
                        .toArray(String[]::new));
    }
}
