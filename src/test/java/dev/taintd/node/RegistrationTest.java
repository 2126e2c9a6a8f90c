package dev.taintd.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RegistrationTest extends Scenario {
    @Test
    void theFirstBootIdIsAdoptedAndAnAgentNeverErasesWhatItLeavesOut() {
        register("n", "'labels': {'rack': 'r1'}", "'capacity': {'cpu': '8', 'x.io/gpu': '8'}");
        submit("p", on("n"));

        register("n", "'bootId': 'first'", "'capacity': {'cpu': '6'}");
        assertThat(phase("p")).isEqualTo("Bound");

        JsonNode rebooted = register("n", "'bootId': 'second'", "'capacity': {'cpu': '4'}");
        assertThat(reason("p")).isEqualTo("NodeRebooted");
        assertThat(rebooted.at("/labels/rack").asString()).isEqualTo("r1");
        assertThat(rebooted.path("capacity").toString()).isEqualTo(json("{'cpu':'4','x.io/gpu':'8'}"));
    }
}
