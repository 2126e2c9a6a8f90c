package dev.taintd.health;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

class FlappingTest extends Scenario {

    private static ConfigurableApplicationContext limited;

    @BeforeAll
    static void startOneWithALimit() {
        limited = start("--taintd.health.flap-limit=3");
    }

    @AfterAll
    static void stop() {
        limited.close();
    }

    @Test
    void theThirdFailureInTenMinutesClosesANodeUntilHalfAnHourAfterItsLast() {
        register("a", "'heartbeatTimeoutSeconds': 86400, 'bootId': 'first'");
        Stream.of(0, 601, 700).forEach(this::failAndRecoverAt);
        assertThat(taints("a")).as("the first was too long ago").isEmpty();

        apiOf(limited).post("/v1/nodes", named("a", "'bootId': 'second'")).ok();
        failAndRecoverAt(800);
        assertThat(taints("a")).containsExactly("flapping:NoSchedule");

        failAndRecoverAt(2000);
        at(3799);
        assertThat(taints("a")).containsExactly("flapping:NoSchedule");
        at(3800);
        assertThat(taints("a")).isEmpty();
    }

    private void failAndRecoverAt(int second) {
        jumpTo(second);
        Stream.of(false, false, true)
                .forEach(ready -> apiOf(limited)
                        .post("/v1/nodes/a/heartbeat", Map.of("ready", ready))
                        .ok());
    }
}
