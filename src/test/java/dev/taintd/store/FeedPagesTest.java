package dev.taintd.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FeedPagesTest extends Scenario {

    /** Five thousand such events would not fit the heap. */
    @Test
    void aPageOfLargeEventsEndsEarlyAndTheNextGoesOnFromThere() {
        List<String> names =
                IntStream.range(0, 50).mapToObj(number -> "n" + number).toList();
        names.forEach(name -> register(name, "'annotations': {'bulk': '" + "é".repeat(100_000) + "'}"));
        names.forEach(name -> api.delete("/v1/nodes/" + name).ok());

        String query = "/v1/events?type=dev.taintd.node.registered&limit=5000";
        JsonNode first = api.get(query).ok();
        JsonNode second =
                api.get(query + "&after=" + first.get("cursor").asString()).ok();

        assertThat(first.get("items")).hasSizeLessThan(names.size());
        assertThat(Stream.of(first, second).flatMap(page -> texts(page.get("items"), "/subject").stream()))
                .containsExactlyElementsOf(names);
        assertThat(second.get("cursor").asString()).isEqualTo(head());
    }
}
