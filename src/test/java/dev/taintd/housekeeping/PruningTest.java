package dev.taintd.housekeeping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PruningTest extends Scenario {

    private static final double DAY = 86_400;

    @Test
    void anEndedPodGoesAfterSevenDaysAndOneThatIsStoppingNever() {
        register("a");
        submit("running", on("a"));
        submit("finished", on("a"));
        submit("stopping", on("a"), "'stopTimeoutSeconds': 60");
        api.post(PODS + "/finished/finish").ok();
        api.post(PODS + "/stopping/eviction").ok();
        String head = head();

        pruneAt(7 * DAY);
        assertThat(pods()).containsExactly("finished", "running", "stopping");

        pruneAt(7 * DAY + 1);
        assertThat(pods()).containsExactly("running", "stopping");
        assertThat(head()).as("pruning emits nothing").isEqualTo(head);
    }

    @Test
    void eventsGoInBatchesAndTheHeadStaysACursor() {
        String node = "{'apiVersion': 'v1', 'kind': 'Node', 'metadata': {'name': 'n%d'}}";
        String nodes =
                IntStream.range(0, 2001).mapToObj(number -> json(node, number)).collect(Collectors.joining(","));
        String start = head();
        api.post("/v1/manifests", json("{'apiVersion': 'v1', 'kind': 'List', 'items': [%s]}", nodes))
                .ok();
        String head = head();

        assertThat(pruneAt(30 * DAY)).isFalse();
        api.get("/v1/events?limit=1&after=" + start).ok();

        assertThat(pruneAt(30 * DAY + 1)).isTrue();
        assertThat(list("/v1/events")).hasSize(1);
        api.get("/v1/events?after=" + start).expect(410);

        assertThat(pruneAt(30 * DAY + 1)).isFalse();
        assertThat(list("/v1/events")).isEmpty();
        register("later");
        assertThat(subjects("?after=" + head)).containsExactly("later");
    }

    @Test
    void aClockThatSteppedBackLeavesNoHoleInTheFeed() {
        register("old");
        jumpTo(10 * DAY);
        register("young");
        jumpTo(0);
        register("seems-old");

        pruneAt(31 * DAY);

        assertThat(subjects("")).containsExactly("young", "seems-old");
    }

    private static boolean pruneAt(double second) {
        jumpTo(second);
        return bean(Pruning.class).pass().isZero();
    }

    private List<String> pods() {
        return texts(api.get(PODS).ok().path("items"), "/name");
    }

    private List<String> subjects(String query) {
        return texts(api.get("/v1/events" + query).ok().path("items"), "/subject");
    }
}
