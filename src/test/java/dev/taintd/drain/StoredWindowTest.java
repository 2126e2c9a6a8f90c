package dev.taintd.drain;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StoredWindowTest extends DrainScenario {

    @Test
    void aCronThatAnEarlierReleaseTookLoadsAndStopsNoOtherDrain() {
        register("a");
        register("b");
        String window = "'windows': [{'cron': '%s', 'durationSeconds': 600}]";
        api.post("/v1/drains", named("old", "'nodeNames': ['a']", window.formatted("0 0 L * *")))
                .ok();
        api.post("/v1/drains", named("new", "'nodeNames': ['b']", window.formatted("0 13 * * *")))
                .ok();
        sql("update resource set body = replace(body::text, '0 0 L ', '0 0 L-40 ')::json");
        // With the feed pruned, taintd reads every resource again.
        sql("update feed set head = head + 1, pruned = head + 1, head_time = now(), pruned_at = now()");

        runAt(3600);

        assertThat(api.get("/v1/drains/old").ok().at("/windows/0/cron").asString())
                .isEqualTo("0 0 L-40 * *");
        assertThat(nodesIn("old", "Waiting")).containsExactly("a");
        assertThat(nodesIn("new", "Drained")).containsExactly("b");
    }
}
