package dev.taintd.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Alerts as real exporters label them, and as Alertmanager's replicas deliver them. */
class ExportersTest extends Scenario {

    private static final String GPUS =
            "'devices': [{'name': 'gpu-0', 'driver': 'x.io'}, {'name': 'gpu-1', 'driver': 'x.io'}]";

    @ParameterizedTest
    @CsvSource({
        "A:9400, a",
        "a.dc1.example.com.:9400, a",
        "b, b.dc1.example.com",
        "b.dc1, b.dc1.example.com",
        "192.0.2.7:9400, a",
        "'[2001:DB8::7]:9400', a",
        "2001:db8:0::7, a",
        "b.dc2.example.com,",
        "twin,",
        "192.0.2.99,",
        "192.0.2.8,"
    })
    void aLabelFindsOneNodeOrNone(String instance, String node) {
        register("a", "'addresses': ['192.0.2.7', '2001:db8::7', '192.0.2.8']");
        register("b.dc1.example.com", "'addresses': ['192.0.2.8']");
        Stream.of("twin.dc1", "twin.dc2", "192").forEach(this::register);

        JsonNode receipt =
                send("nodeLabel=instance&taint=x:NoSchedule", "firing", "", "", "'instance': '" + instance + "'");

        assertThat(texts(api.get("/v1/holds").ok().path("items"), "/node"))
                .isEqualTo(Stream.ofNullable(node).toList());
        assertThat(receipt.path("skipped")).hasSize(node == null ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource({
        "deviceLabel=gpu&devicePrefix=gpu-, gpu-1 NoExecute, 0",
        "deviceLabel=none, NoExecute, 0",
        "devicePrefix=x, NoSchedule, 1"
    })
    void theAddressSaysWhichLabelPicksTheDevice(String query, String held, int warnings) {
        register("a", GPUS);

        JsonNode receipt =
                send(query + "&taint=xid:NoExecute", "firing", "", "", "'node': 'a', 'gpu': '1', 'device': 'nvidia1'");

        assertThat(list("/v1/holds"))
                .map(hold -> (hold.at("/device/name").asString("") + " "
                                + hold.path("effect").asString())
                        .strip())
                .containsExactly(held);
        assertThat(receipt.path("warnings")).hasSize(warnings);
        send(query + "&taint=xid:NoExecute", "resolved", "", "", "'device': 'nvidia1', 'gpu': '1', 'node': 'a'");
        assertThat(list("/v1/taints")).isEmpty();
    }

    @Test
    void oneAlertMayHoldSeveralTaints() {
        register("a");

        send("taint=spot:NoExecute&taint=spot:NoSchedule", "firing", "", "", "'node': 'a'");

        assertThat(taints("a")).containsExactly("spot:NoExecute", "spot:NoSchedule");
    }

    @ParameterizedTest
    @CsvSource({
        "firing 01; resolved 01 02; firing 01, false",
        "resolved 01 02; firing 01, false",
        "firing 03; resolved 01 02, true",
        "resolved 01 02; firing 02; resolved 01 02, true",
        "firing 02; resolved 01 03, false",
        "firing 01; resolved 01; firing 01, false"
    })
    void aLateNotificationChangesNothing(String story, boolean tainted) {
        register("a");

        for (String step : story.split("; ", -1)) {
            String[] words = (step + " ").split(" ", -1);
            send("taint=x:NoSchedule", words[0], words[1], words[2], "'node': 'a'");
        }

        assertThat(taints("a")).hasSize(tainted ? 1 : 0);
    }

    @Test
    void anAlertThatStillFiresLongAfterItsResolutionIsBelieved() {
        register("a");
        send("taint=x:NoSchedule", "resolved", "01", "02", "'node': 'a'");
        jumpTo(899);
        assertThat(send("taint=x:NoSchedule", "firing", "01", "", "'node': 'a'")
                        .path("outdated")
                        .asInt())
                .isOne();

        jumpTo(900);
        send("taint=x:NoSchedule", "firing", "01", "", "'node': 'a'");

        assertThat(taints("a")).hasSize(1);
    }

    @Test
    void whatWasHeardIsForgottenAfterADay() {
        register("a");
        send("taint=x:NoSchedule", "firing", "03", "", "'node': 'a'");
        jumpTo(86401);
        finish(AlertTable.class);

        send("taint=x:NoSchedule", "resolved", "01", "02", "'node': 'a'");

        assertThat(taints("a")).isEmpty();
    }

    @Test
    void aCutNotificationDrawsAWarning() {
        assertThat(api.post("/v1/alerts", json("{'alerts': [], 'truncatedAlerts': 7}"))
                        .ok()
                        .at("/warnings/0/detail")
                        .asString())
                .startsWith("the sender left 7 alerts out");
    }

    @Test
    void theReportCountsDevicesApartAndGroupsByALabel() {
        register("a", GPUS, "'labels': {'rack': 'r1'}");
        register("b");
        Stream.of("'gpu': '0'", "'gpu': '1'", "'gpu': '1', 'again': 'yes'")
                .forEach(gpu -> send(
                        "deviceLabel=gpu&devicePrefix=gpu-&taint=xid:NoExecute",
                        "firing",
                        "",
                        "",
                        "'node': 'a', " + gpu));
        taint("b", "fan");
        jumpTo(100);

        assertThat(list("/v1/reports/downtime?groupBy=label&label=rack"))
                .map(JsonNode::toString)
                .containsExactly(
                        json("{'name':'(none)','nodeSeconds':100,'holds':1,'evictions':0,'deviceSeconds':0}"),
                        json("{'name':'r1','nodeSeconds':0,'holds':3,'evictions':0,'deviceSeconds':200}"));
        api.get("/v1/reports/downtime?groupBy=label").expect(400);
    }

    /** @param start an hour of the day; empty for Go's "no time" */
    private JsonNode send(String query, String status, String start, String end, String labels) {
        UnaryOperator<String> time =
                hour -> hour.isEmpty() ? "0001-01-01T00:00:00Z" : "2031-03-01T" + hour + ":00:00.123456789Z";
        return api.post(
                        "/v1/alerts?" + query,
                        json(
                                "{'alerts': [{'status': '%s', 'startsAt': '%s', 'endsAt': '%s', 'labels': {%s}}]}",
                                status, time.apply(start), time.apply(end), labels))
                .ok();
    }
}
