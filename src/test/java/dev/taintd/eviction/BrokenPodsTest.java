package dev.taintd.eviction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrokenPodsTest extends Scenario {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "spec = '{\"tolerations\": 7}'",
                "status = jsonb_set(status::jsonb, '{countdowns}', '[null]')::json",
                "status = (status::jsonb - 'nodeName')::json"
            })
    void aStoredPodThatCannotBeEvictedStopsNoOther(String damage) {
        register("n");
        IntStream.range(0, 5).forEach(n -> submit("p" + n, on("n"), tolerating(tolerate("down", n))));
        taint("n", "down");
        sql("update pod set " + damage + " where name = 'p1'");

        at(2);
        at(4);

        assertThat(podsIn("Evicted")).containsExactly("p0", "p2", "p3", "p4");
    }
}
