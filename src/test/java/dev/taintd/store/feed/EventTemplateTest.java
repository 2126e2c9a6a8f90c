package dev.taintd.store.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class EventTemplateTest extends Scenario {

    @Test
    void renewalsAreStoredSmallAndReadAsTheyWereWritten() {
        register(
                "a",
                "'annotations': {'version': '1.2', 'expiresAt': '\\u0001 $1 \\\\'}",
                "'devices': [{'name': 'gpu', 'driver': 'x.io'}]");
        List<JsonNode> written = new ArrayList<>();
        for (int second = 0; second < 6; second++) {
            jumpTo(second);
            ObjectNode node = (ObjectNode)
                    (second % 2 == 0
                            ? taint("a", "fan", "'ttlSeconds': 60")
                            : api.post(
                                            "/v1/nodes/a/devices/gpu/taints",
                                            json("{'key': 'hot', 'effect': 'NoSchedule', 'ttlSeconds': 60}"))
                                    .ok());
            written.add(node.without("allocated"));
        }

        assertThat(count("event where octet_length(data::text) < 100")).isEqualTo(4);
        assertThat(count("event_template")).isOne();
        // A search always reads the table, and never the events in memory.
        assertThat(list("/v1/events?order=newest&type=dev.taintd.node.updated"))
                .map(event -> event.at("/data/node"))
                .containsExactlyInAnyOrderElementsOf(written);
    }

    @Test
    void aTemplateGoesWithTheLastEventOfItsEra() {
        register("a");
        for (int second = 0; second < 2; second++) {
            jumpTo(second);
            taint("a", "fan", "'ttlSeconds': 60");
        }
        EventTable events = bean(EventTable.class);

        events.prune(second(1), 100);
        assertThat(list("/v1/events?order=newest"))
                .singleElement()
                .matches(event -> event.at("/data/node/name").asString().equals("a"));

        sql("delete from event; update feed set head = %1$d, pruned = %1$d".formatted(EventTemplate.EVENTS_PER_ERA));
        events.prune(second(1), 100);
        assertThat(count("event_template")).isZero();
    }

    @Test
    void eventsOnBothSidesOfAnErasEndGetACopyEach() {
        long end = EventTemplate.EVENTS_PER_ERA;
        EventTemplate template = new EventTemplate("{}");

        assertThat(template.usedFor(1, end - 1)).map(EventTemplate.Copy::era).containsExactly(0L);
        assertThat(template.usedFor(end - 1, end)).map(EventTemplate.Copy::era).containsExactly(0L, 1L);
    }

    private static int count(String rows) {
        return bean(JdbcTemplate.class).queryForObject("select count(*) from " + rows, Integer.class);
    }
}
