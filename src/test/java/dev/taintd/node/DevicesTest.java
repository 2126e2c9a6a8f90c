package dev.taintd.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class DevicesTest extends Scenario {

    private static final String ONE_GPU = "'deviceClaims': [{'name': 'gpu', 'driver': 'gpu.io'}]";
    private static final String TWO_GPUS =
            "'devices': [{'name': 'g0', 'driver': 'gpu.io'}, {'name': 'g1', 'driver': 'gpu.io'}]";

    @BeforeEach
    void aNodeWithTwoDevices() {
        register("n", TWO_GPUS);
    }

    @Test
    void aDeviceServesOnePodAtATime() {
        race(8, n -> api.post(PODS, named("p" + n, ONE_GPU)));

        assertThat(texts(api.get(PODS + "?phase=Bound").ok().path("items"), "/devices/0/name"))
                .containsExactlyInAnyOrder("g0", "g1");
        api.post(PODS, named("recorded", on("n"), ONE_GPU)).expect(409);

        api.post(PODS + "/" + podsIn("Bound").get(0) + "/finish").ok();
        settle();
        assertThat(podsIn("Bound")).hasSize(2);
    }

    @Test
    void aTaintOnOneDeviceEvictsOnlyItsPodAndNamesIt() {
        submit("hit", on("n"), ONE_GPU, "'devices': [{'claim': 'gpu', 'name': 'g1'}]");
        submit("spared", ONE_GPU);

        api.post("/v1/nodes/n/devices/g1/taints?maxEvictions=0", json("'ecc:NoExecute'"))
                .expect(409);
        api.post("/v1/nodes/n/devices/g1/taints", json("'ecc:NoExecute'")).ok();
        settle();

        assertThat(podsIn("Evicted")).containsExactly("hit");
        assertThat(reason("hit")).isEqualTo("DeletionByDeviceTaintManager");
        assertThat(pod("hit").at("/disruption/device/name").asString()).isEqualTo("g1");
    }

    @Test
    void aDeviceInUseCannotBeRemoved() {
        submit("p", ONE_GPU);

        api.patch("/v1/nodes/n", json("{'devices': [{'name': 'g1', 'driver': 'gpu.io'}]}"))
                .expect(409);
        api.patch("/v1/nodes/n", json("{'devices': [{'name': 'g0', 'driver': 'gpu.io'}]}"))
                .ok();
    }

    @Test
    void equalNamesAreToldApartByDriver() {
        register("m", "'devices': [{'name': 'x', 'driver': 'a.io'}, {'name': 'x', 'driver': 'b.io'}]");

        api.post("/v1/nodes/m/devices/x/taints", json("'k:None'")).expect(409);
        JsonNode node = api.post("/v1/nodes/m/devices/x/taints?driver=b.io", json("'k:None'"))
                .ok();

        assertThat(texts(node.path("devices"), "/taints/0/key")).containsExactly("", "k");
    }

    @ParameterizedTest(name = "selector {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            null                                 | 0
            {}                                   | 4
            {'device': 'g1'}                     | 2
            {'driver': 'gpu.io', 'pool': 'late'} | 2
            {'driver': 'other.io'}               | 0
            """)
    void aRuleCoversTheDevicesThatItPicksNowAndLater(String selector, int tainted) {
        api.post("/v1/device-taint-rules", named("r", "'selector': " + selector, "'taint': 'fw:NoSchedule'"))
                .ok();
        register("late", TWO_GPUS);
        assertThat(list("/v1/taints")).hasSize(tainted);

        api.delete("/v1/device-taint-rules/r").expect(204);
        assertThat(list("/v1/taints")).isEmpty();
    }
}
