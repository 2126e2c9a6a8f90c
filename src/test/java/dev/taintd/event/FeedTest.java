package dev.taintd.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.housekeeping.Pruning;
import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FeedTest extends Scenario {

    @Test
    void aReaderFromAListsCursorSeesEveryLaterChangeOnceAndInOrder() {
        register("n");
        String cursor = api.get("/v1/pods").ok().path("cursor").asString();
        race(30, n -> api.post(PODS, named("p" + n, on("n"))));

        List<JsonNode> paged = new ArrayList<>();
        for (List<JsonNode> page = list("/v1/events?limit=7&after=" + cursor); !page.isEmpty(); ) {
            paged.addAll(page);
            page = list("/v1/events?limit=7&after="
                    + page.get(page.size() - 1).path("id").asString());
        }

        assertThat(paged).hasSize(30).isEqualTo(list("/v1/events?namespace=team"));
        assertThat(paged)
                .map(event -> event.at("/data/pod/version").asLong())
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void aQuietFilteredReaderKeepsUp() {
        register("n");

        assertThat(api.get("/v1/events?node=other").ok().path("cursor").asString())
                .isEqualTo(head());
    }

    @Test
    void aLongPollIsAnsweredByTheNextWantedEvent() {
        String path = "/v1/events?waitSeconds=50&node=wanted&after=" + head();
        CompletableFuture<List<JsonNode>> poll = CompletableFuture.supplyAsync(() -> list(path));
        register("other");
        register("wanted");

        assertThat(poll.join()).map(event -> event.path("subject").asString()).containsExactly("wanted");
    }

    @Test
    void aStreamResumesByItsHeaderAndGoesOn() {
        register("seen");
        String seen = head();
        register("missed");

        try (Stream<String> lines = api.withHeader("Accept", "text/event-stream")
                .withHeader("Last-Event-ID", seen)
                .lines("/v1/events?after=now")) {
            register("live");
            assertThat(lines.filter(line -> line.startsWith("data:"))
                            .limit(2)
                            .map(line -> Api.JSON
                                    .readTree(line.substring(5))
                                    .path("subject")
                                    .asString()))
                    .containsExactly("missed", "live");
        }
    }

    @Test
    void aCursorFromAnotherHistoryIsGoneEvenWhenItsNumberComesAgain() {
        register("n");
        String beforeRestore = head();
        startAfresh();
        api.get("/v1/events?after=" + beforeRestore).expect(410);

        jumpTo(1);
        register("a");
        register("b");

        api.get("/v1/events?after=" + beforeRestore).expect(410);
        api.withHeader("Accept", "text/event-stream")
                .get("/v1/events?after=" + beforeRestore)
                .expect(410);
        assertThat(texts(api.get("/v1/nodes").ok().path("items"), "/name")).containsExactly("a", "b");
    }

    @Test
    void pruningTakesOldEventsAndEndedPodsButNoPodThatIsStopping() {
        String first = head();
        register("n");
        submit("done", on("n"));
        submit("stopping", on("n"), "'stopTimeoutSeconds': 100000000");
        api.post(PODS + "/done/finish").ok();
        api.post(PODS + "/stopping/eviction").ok();
        String last = head();
        jumpTo((double) Duration.ofDays(31).toSeconds());
        register("recent");

        bean(Pruning.class).pass();

        api.get("/v1/events?after=" + first).expect(410);
        assertThat(list("/v1/events?after=" + last)).hasSize(1).isEqualTo(list("/v1/events"));
        assertThat(texts(api.get(PODS).ok().path("items"), "/name")).containsExactly("stopping");
    }
}
