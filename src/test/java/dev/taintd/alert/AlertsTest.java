package dev.taintd.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.access.Digests;
import dev.taintd.access.Role;
import dev.taintd.model.Selector;
import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AlertsTest extends Scenario {

    @Test
    void eachAlertHoldsItsTaintUntilItIsResolved() {
        register("a", "'devices': [{'name': 'gpu-0', 'driver': 'x.io'}]");
        send(
                "?taint=disk:NoSchedule",
                firing("f1", "'node': 'A:9100'"),
                firing("f2", "'node': 'a'"),
                firing("f3", "'node': 'a', 'device': 'gpu-0', 'taint': 'xid=79:NoExecute'"));
        String version = node("a").path("version").asString();

        assertThat(node("a").at("/taints/0/holds/0/reason").asString()).isEqualTo("Broken: it is broken");
        assertThat(node("a").at("/devices/0/taints/0/holds/0/holder").asString())
                .isEqualTo("anonymous/f3");
        assertThat(send("?taint=disk:NoSchedule", firing("f1", "'node': 'a'"))
                        .path("held")
                        .asInt())
                .isOne();
        assertThat(node("a").path("version").asString()).as("after a repeat").isEqualTo(version);

        assertThat(send("", resolved("f1", "a"), resolved("f3", "a"), resolved("never", "a"))
                        .path("released")
                        .asInt())
                .isEqualTo(2);
        assertThat(texts(api.get("/v1/taints").ok().path("items"), "/holder")).containsExactly("anonymous/f2");
    }

    @Test
    void aLostResolutionEndsWithTheTimeToLive() {
        register("a");
        send("?taint=disk:NoSchedule&ttlSeconds=60", firing("f", "'node': 'a'"));
        at(50);
        send("?taint=disk:NoSchedule&ttlSeconds=60", firing("f", "'node': 'a'"));
        at(109);
        assertThat(taints("a")).hasSize(1);
        at(110);
        assertThat(taints("a")).isEmpty();
    }

    @Test
    void oneAlertsFaultCostsNoOther() {
        register("a");
        register("b");
        api.put("/v1/eviction-policy", json("{'paused': false, 'taintLimits': [{'key': 'disk', 'maxNodes': 1}]}"))
                .ok();

        JsonNode receipt = send(
                "?taint=disk:NoSchedule",
                firing("ghost", "'node': 'ghost'"),
                firing("unlabelled", ""),
                firing("typo", "'node': 'a', 'taint': 'x:NoExec'"),
                firing("device", "'node': 'a', 'device': 'sdb'"),
                "7",
                firing("a/b", "'node': 'a'"),
                firing("nul", "'node': 'a'").replace("broken", "\\u0000\\ud800" + "x".repeat(2000)),
                firing("limit", "'node': 'b'"));

        assertThat(texts(receipt.path("skipped"), "/fingerprint"))
                .containsExactly("ghost", "unlabelled", "typo", Digests.of(Stream.empty()), "a/b", "limit");
        assertThat(receipt.at("/skipped/5/reason").asString()).contains("allows 1");
        assertThat(taints("a")).containsExactly("disk:NoSchedule");
        assertThat(send(
                                "?taint=disk:NoSchedule",
                                firing("limit", "'node': 'b'"),
                                resolved("nul", "a"),
                                resolved("device", "a"))
                        .path("skipped"))
                .isEmpty();
    }

    @Test
    void aFloodIsOneWriteWithOneEventForEachNode() {
        register("a");
        register("b");
        String before = head();

        JsonNode receipt = send(
                "?taint=disk:NoSchedule",
                IntStream.range(0, 600)
                        .mapToObj(n -> firing("f" + n, "'node': '" + "ab".charAt(n % 2) + "'"))
                        .toArray(String[]::new));

        assertThat(receipt.path("held").asInt()).isEqualTo(2 * 256);
        assertThat(receipt.path("skipped")).hasSize(88);
        assertThat(list("/v1/events?after=" + before)).hasSize(2);
    }

    @Test
    void aLimitedCallerHoldsAndReleasesOnlyWithinItsLimits() {
        register("mine", "'labels': {'pool': 'ci'}");
        register("other");
        Call bot =
                Call.by(new Caller("bot", Set.of(Role.TAINTER), Set.of(), Set.of("disk"), Selector.parse("pool=ci")));
        AlertOptions options = new AlertOptions(null, null, null, List.of("disk:NoSchedule"), null, null);
        Function<String, AlertReceipt> post = alerts -> bean(AlertService.class)
                .receive(
                        bot,
                        AlertNotification.read(Api.JSON.readTree(json("{'alerts': [" + alerts + "]}")), options),
                        options);

        assertThat(post.apply(String.join(
                                ",",
                                firing("ok", "'node': 'mine'"),
                                firing("node", "'node': 'other'"),
                                firing("key", "'node': 'mine', 'taint': 'fan:NoExecute'")))
                        .skipped())
                .extracting(AlertReceipt.Skipped::fingerprint)
                .containsExactly("node", "key");
        assertThat(send("", resolved("ok", "mine")).path("released").asInt())
                .as("by another caller")
                .isZero();
        assertThat(post.apply(resolved("ok", "mine")).released()).isOne();
    }

    @Test
    void aWrongAddressOrBodyIsRefusedByName() {
        assertThat(api.post("/v1/alerts?taint=disk", json("{'alerts': []}"))
                        .expect(400)
                        .path("detail")
                        .asString())
                .startsWith("taint:");
        assertThat(faults(api.post("/v1/alerts", "{}"))).containsExactly("/alerts");
    }

    private JsonNode send(String query, String... alerts) {
        return api.post(
                        "/v1/alerts" + query,
                        json("{'version': '4', 'orgId': 1, 'alerts': [" + String.join(",", alerts) + "]}"))
                .ok();
    }

    private static String firing(String fingerprint, String labels) {
        return "{'status': 'firing', 'fingerprint': '%s', 'annotations': {'summary': 'it is broken'}, 'labels': {'alertname': 'Broken'%s}}"
                .formatted(fingerprint, labels.isEmpty() ? "" : ", " + labels);
    }

    private static String resolved(String fingerprint, String node) {
        return firing(fingerprint, "'node': '" + node + "'").replace("firing", "resolved");
    }
}
