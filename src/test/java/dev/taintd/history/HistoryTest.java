package dev.taintd.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.taintd.housekeeping.Pruning;
import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class HistoryTest extends Scenario {

    @Test
    void aRenewedHoldIsOneAndIsRememberedAfterItsNode() {
        register("a");
        register("b");
        submit("p", on("a"), "'group': 'g'");
        submit("mate", on("b"), "'group': 'g'");
        taint("a", "fan", "'holder': 'bot', 'ttlSeconds': 60");
        taint("a", "fan", "'holder': 'ada'");
        at(30);
        taint("a", "fan", "'holder': 'bot', 'ttlSeconds': 60, 'reason': 'fan 3'");
        jumpTo(500);
        api.delete("/v1/nodes/a").ok();

        assertThat(table("/v1/holds?node=a", "text/csv"))
                .containsExactly(
                        "node,device,taint,holder,since,endedAt,endedBy,evictions,reason",
                        "a,,fan:NoExecute,ada,%s,%s,anonymous,2,".formatted(START, second(500)),
                        "a,,fan:NoExecute,bot,%s,%s,taintd,2,\"fan 3\"".formatted(START, second(90)));
        assertThat(table("/v1/reports/downtime", "text/plain"))
                .containsExactly(
                        "NAME  NODE SECONDS  HOLDS  EVICTIONS  DEVICE SECONDS",
                        "fan   500           2      2          0");
        assertThat(table(
                        "/v1/reports/downtime?groupBy=holder&since=" + second(80) + "&until=" + second(100),
                        "text/csv"))
                .containsExactly("name,nodeSeconds,holds,evictions,deviceSeconds", "ada,20,1,2,0", "bot,10,1,2,0");
    }

    @Test
    void downtimeCountsNeitherGapsNorTheFutureNorWhatDoesNotCloseANode() {
        register(
                "a",
                "'taints': ['soft:PreferNoSchedule'], 'devices': [{'name': 'gpu', 'driver': 'x.io', 'taints': ['ecc:NoSchedule']}]");
        taint("a", "fan", "'ttlSeconds': 10");
        taint("a", "cancelled", "'startsAt': '" + second(50) + "'");
        taint("a", "window", "'startsAt': '" + second(70) + "'");
        at(20);
        untaint("a", "cancelled");
        taint("a", "fan");
        at(100);

        assertThat(table("/v1/reports/downtime?until=" + second(9999), "text/csv"))
                .containsExactly(
                        "name,nodeSeconds,holds,evictions,deviceSeconds",
                        "fan,90,2,0,0",
                        "window,30,1,0,0",
                        "ecc,0,1,0,100");
        assertThat(list("/v1/holds?key=cancelled")).isEmpty();
    }

    @Test
    void aHoldThatLapsesAndIsTakenAgainInOneTurnIsTwo() {
        register("a");
        taint("a", "fan", "'ttlSeconds': 10");
        jumpTo(20);
        taint("a", "fan");

        assertThat(list("/v1/holds"))
                .extracting(hold -> time(hold.path("since")), hold -> time(hold.path("endedAt")))
                .containsExactly(tuple(second(20), null), tuple(START, second(10)));
    }

    @Test
    void pagesGiveEveryHoldOnceAndATableSaysThatThereAreMore() {
        register("a", "'taints': ['k1:NoSchedule', 'k2:NoSchedule', 'k3:NoSchedule']");
        JsonNode first = api.get("/v1/holds?limit=2").ok();
        String next = first.path("next").asString();

        assertThat(texts(first.path("items"), "/key")).containsExactly("k3", "k2");
        assertThat(texts(api.get("/v1/holds?limit=2&page=" + next).ok().path("items"), "/key"))
                .containsExactly("k1");
        assertThat(table("/v1/holds?limit=2", "text/plain")).endsWith("There are more: add page=" + next);
        assertThat(api.withHeader("Accept", "text/csv").get("/v1/holds?limit=2").header("Link"))
                .isEqualTo("<?limit=2&page=" + next + ">; rel=\"next\"");
    }

    @Test
    void aTotalCountsEveryPageOfWhatIsWanted() {
        register("a", "'taints': ['k1:NoSchedule', 'k2:NoSchedule', 'k3:NoSchedule']");
        register("b", "'taints': ['k1:NoSchedule']");
        untaint("a", "k1");

        for (String list : List.of("/v1/holds?node=a&limit=1", "/v1/events?order=newest&limit=1")) {
            JsonNode first = api.get(list).ok();
            JsonNode second = api.get(
                            list + "&count=true&page=" + first.path("next").asString())
                    .ok();

            assertThat(first.has("total")).as(list).isFalse();
            assertThat(second.path("total").asInt()).as(list).isEqualTo(3);
        }
    }

    @Test
    void endedHoldsArePrunedAfter400DaysAndLiveOnesNever() {
        register("a", "'taints': ['old:NoSchedule', 'live:NoSchedule']");
        untaint("a", "old");
        jumpTo(399 * 86_400);
        finish(Pruning.class);
        assertThat(list("/v1/holds")).hasSize(2);

        jumpTo(401 * 86_400);
        finish(Pruning.class);
        assertThat(list("/v1/holds"))
                .extracting(hold -> hold.path("key").asString())
                .containsExactly("live");
    }

    @Test
    void usersTextIsNeitherAFormulaNorAnEscapeSequence() {
        register("a");
        taint("a", "fan", "'holder': '=1+1', 'reason': ' @SUM(A1);-2\\u001b[2J\\n+3'");

        assertThat(String.join("\n", table("/v1/holds", "text/csv"))).contains("'=1+1", "\"' @SUM(A1);'-2", "\n'+3\"");
        assertThat(table("/v1/taints", "text/plain"))
                .hasSize(2)
                .last()
                .asString()
                .endsWith("@SUM(A1);-2 [2J +3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nodes",
                "pods",
                "namespaces/team/pods",
                "taints",
                "evictions",
                "holds",
                "drains",
                "drains/d/nodes"
            })
    void aListIsATableOnlyForThoseWhoAsk(String list) {
        register("box");
        submit("box", on("box"), tolerating(tolerate("fan", 60)));
        taint("box", "fan");
        api.post("/v1/drains", named("d", "'nodeNames': ['box'], 'reason': 'box'"))
                .ok();

        assertThat(table("/v1/" + list, "text/plain").get(1)).contains("box");
        assertThat(api.withHeader("Accept", "*/*").get("/v1/" + list).ok().path("items"))
                .isNotEmpty();
    }

    @Test
    void theFeedIsSearchedFromEitherEnd() {
        for (int n = 0; n < 9; n++) {
            jumpTo(n);
            register("n" + n);
        }
        submit("p", on("n0"));
        taint("n0", "fan");
        settle();
        String middle = "/v1/events?since=" + second(3) + "&until=2031-03-01T14:00:06+02:00";

        assertThat(subjects(middle)).containsExactly("n3", "n4", "n5", "n6");
        assertThat(subjects(middle + "&order=newest&limit=3")).containsExactly("n6", "n5", "n4");
        assertThat(subjects(middle + "&order=newest&page="
                        + api.get(middle + "&order=newest&limit=3")
                                .ok()
                                .path("next")
                                .asString()))
                .containsExactly("n3");
        assertThat(subjects("/v1/events?order=newest&since=" + second(9))).isEmpty();
        assertThat(subjects("/v1/events?order=newest&subject=n1,team/p&actor=anonymous&until=" + second(1)))
                .containsExactly("n1");
        assertThat(texts(
                        api.get("/v1/events?order=newest&subject=team/p&actor=taintd")
                                .ok()
                                .path("items"),
                        "/type"))
                .containsExactly("dev.taintd.pod.evicted");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            holds?at=yesterday                                                       | at:
            holds?since=2031-03-01                                                   | since:
            holds?at=-9999-01-01T00:00:00Z                                           | at:
            holds?at=2031-03-01T00:00:00Z&until=2031-03-01T00:00:00Z                 | at:
            holds?labelSelector=pool                                                 | labelSelector:
            reports/downtime?since=2031-03-02T00:00:00Z&until=2031-03-01T00:00:00Z   | until:
            reports/downtime?groupBy=rack                                            | groupBy:
            events?type=pod.evicted                                                  | dev.taintd.pod.evicted
            events?order=newest&waitSeconds=1                                        | order:
            events?count=true                                                        | count:
            """)
    void aBadParameterIsRefusedByName(String call, String named) {
        assertThat(api.get("/v1/" + call).expect(400).path("detail").asString()).contains(named);
    }

    private List<String> subjects(String path) {
        return texts(api.get(path).ok().path("items"), "/subject");
    }

    private List<String> table(String path, String type) {
        Api.Reply reply = api.withHeader("Accept", type).get(path);
        assertThat(reply.header("Content-Type")).as("%s", reply).isEqualToIgnoringCase(type + ";charset=UTF-8");
        return reply.text().lines().toList();
    }
}
