package dev.taintd.eviction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.taintd.support.Cases;
import dev.taintd.support.Scenario;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class DeadlinesTest extends Scenario {

    static Stream<Arguments> timelines() {
        return Cases.of("timeline").stream()
                .map(timeline -> arguments(timeline.path("story").asString(), timeline));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("timelines")
    void timeline(String story, JsonNode timeline) {
        register("n");
        api.post(PODS, Map.of("name", "p", "nodeName", "n", "tolerations", timeline.path("tolerations")))
                .ok();
        for (int second = 0; second <= 15; second++) {
            at(second - 0.000001);
            jumpTo(second);
            for (JsonNode step : timeline.path("steps")) {
                if (step.path("at").asInt() == second) {
                    take(step);
                }
            }
            evictDue();
        }

        JsonNode expected = timeline.path("evictedAt");
        assertThat(time(pod("p").at("/disruption/time")))
                .as(story)
                .isEqualTo(expected.isNull() ? null : second(expected.asInt()));
    }

    @Test
    void eachChangeOfADeadlineIsOneEvent() {
        register("n");
        submit("p", on("n"), tolerating(tolerate("a", 10)));
        taint("n", "a");
        taint("n", "a");
        untaint("n", "a");
        taint("n", "a");
        at(10);
        at(11);

        assertThat(podEvents())
                .containsExactly("bound", "eviction-scheduled", "eviction-cancelled", "eviction-scheduled", "evicted");
        assertThat(pod("p").at("/disruption/taint/key").asString()).isEqualTo("a");
    }

    @Test
    void evictionsAreListedSoonestFirstAndInPages() {
        register("n", "'taints': ['a:NoExecute']");
        submit("late", on("n"), tolerating(tolerate("a", 30)));
        submit("soon", on("n"), tolerating(tolerate("a", 10)));
        submit("never", on("n"), tolerating(tolerate("a")));

        JsonNode first = api.get("/v1/evictions?limit=1").ok();

        assertThat(texts(first.path("items"), "/name")).containsExactly("soon");
        assertThat(texts(
                        api.get("/v1/evictions?page=" + first.path("next").asString())
                                .ok()
                                .path("items"),
                        "/name"))
                .containsExactly("late");
    }

    @Test
    void aLapsedHoldWinsATieAndARenewalLeavesTheCountdownAlone() {
        register("n");
        submit("p", on("n"), tolerating(tolerate("a", 10)));
        taint("n", "a", "'ttlSeconds': 6");
        at(4);
        taint("n", "a", "'ttlSeconds': 6");
        at(9);
        assertThat(evictAt("p")).isEqualTo(second(10));

        at(10);

        assertThat(phase("p")).isEqualTo("Bound");
        assertThat(taints("n")).isEmpty();
    }

    @Test
    void aHoldThatComesBackAfterLapsingUnsweptStartsANewCountdown() {
        register("n");
        submit("p", on("n"), tolerating(tolerate("a", 10)));
        taint("n", "a", "'ttlSeconds': 1");
        jumpTo(5);
        taint("n", "a");

        assertThat(evictAt("p")).isEqualTo(second(15));
    }

    @Test
    void deadlinesFollowAWindowAsItMoves() {
        register("n");
        submit("p", on("n"), tolerating(tolerate("m", 60)));
        for (int start : List.of(1000, 500, 2000)) {
            taint("n", "m", "'startsAt': '" + second(start) + "'");
            assertThat(evictAt("p")).isEqualTo(second(start + 60));
        }
        at(10);
        taint("n", "m", "'holder': 'bot'");
        assertThat(evictAt("p")).isEqualTo(second(70));

        untaint("n", "m&holder=bot");
        assertThat(evictAt("p")).isEqualTo(second(2060));
    }

    @Test
    void anImpactNamesWhoGoesWhoIsSparedAndWhoStays() {
        register("n", "'taints': ['old:NoExecute']");
        submit("goes", on("n"), tolerating(tolerate("old"), tolerate("new", 30)));
        submit("spared", on("n"), tolerating(tolerate("old", 5), tolerate("new")));
        submit("stays", on("n"), tolerating(tolerate("old"), tolerate("new")));
        submit("later", on("n"), tolerating(tolerate("old", 5), tolerate("new", 30)));
        String change = "{'all': true, 'add': ['new:NoExecute'], 'remove': [{'key': 'old'}], 'maxEvictions': %d}";
        String before = head();

        JsonNode preview =
                api.post("/v1/taint-changes?dryRun=true", json(change, 1)).ok();
        api.post("/v1/taint-changes", json(change, 0)).expect(409);

        assertThat(head()).isEqualTo(before);
        assertThat(texts(preview.path("evictions"), "/name")).containsExactly("goes");
        assertThat(texts(preview.path("spared"), "/name")).containsExactly("spared");
        assertThat(texts(preview.path("staying"), "/name")).containsExactly("stays");
        assertThat(api.post("/v1/taint-changes", json(change, 1)).ok()).isEqualTo(preview);
    }

    @Test
    void aPodThatToleratesATaintForEverIsStayingWhateverElseItCountsDownFor() {
        register("n");
        submit("tolerant", on("n"), tolerating(tolerate("old", 5), tolerate("new")));
        submit("slower", on("n"), tolerating(tolerate("old", 5), tolerate("new", 30)));
        taint("n", "old");

        JsonNode impact = api.post("/v1/taint-changes", json("{'all': true, 'add': ['new:NoExecute']}"))
                .ok();

        assertThat(texts(impact.path("staying"), "/name")).containsExactly("tolerant");
        assertThat(impact.path("evictions")).isEmpty();
    }

    private void take(JsonNode step) {
        if (step.has("tolerations")) {
            api.patch(PODS + "/p", Map.of("tolerations", step.path("tolerations")))
                    .ok();
        } else {
            items(step.path("taints")).forEach(taint -> ((ObjectNode) taint).put("overwrite", true));
            api.withHeader("If-Match", "*")
                    .patch("/v1/nodes/n", Map.of("taints", step.path("taints")))
                    .ok();
        }
    }
}
