package dev.taintd.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.Scenario;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

class SpringSettingsTest extends Scenario {
    @Test
    void jacksonSettingsShapeTheAnswersAndNotTheStoredEvents() {
        try (ConfigurableApplicationContext indenting = start("--spring.jackson.serialization.indent-output=true")) {
            assertThat(apiOf(indenting).post("/v1/nodes", named("n")).text()).contains("\n");
        }
        assertThat(api.get("/v1/events").text()).doesNotContain("\n");
    }

    /** A tracer is such a handler. */
    @Test
    void requestsAreObserved() {
        List<String> observed = new CopyOnWriteArrayList<>();
        bean(ObservationRegistry.class).observationConfig().observationHandler(new ObservationHandler<>() {
            @Override
            public boolean supportsContext(Observation.Context context) {
                return observed.isEmpty();
            }

            @Override
            public void onStop(Observation.Context context) {
                observed.add(context.getContextualName());
            }
        });

        api.get("/v1/nodes/absent").expect(404);

        await().untilAsserted(() -> assertThat(observed).contains("http get /v1/nodes/{name}"));
    }
}
