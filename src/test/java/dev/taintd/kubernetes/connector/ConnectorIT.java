package dev.taintd.kubernetes.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.faults.Proxy;
import dev.taintd.kubernetes.connector.ControlPlane.Write;
import dev.taintd.support.Api;
import dev.taintd.support.NeedsPrograms;
import dev.taintd.support.Programs;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The jar on a real Kubernetes, with the rights of examples/cluster. Each test has a node of its own, and pods named after it. */
@NeedsPrograms
class ConnectorIT {

    private static final String PODS = "/api/v1/namespaces/default/pods";
    private static final String OWN_PODS = "/v1/namespaces/default/pods/";
    private static final String BUDGETS = "/apis/policy/v1/namespaces/default/poddisruptionbudgets";
    private static final AtomicInteger TESTS = new AtomicInteger();

    /** Longer than the connector waits between two tries. */
    private static final Duration A_RETRY = Duration.ofSeconds(3);

    @TempDir
    static Path folder;

    private static ControlPlane cluster;
    private static Proxy network;
    private static TestDatabase database;
    private static RunningJar jar;
    private static Api api;

    private final String node = "t%02d".formatted(TESTS.incrementAndGet());
    private final String realNode = "/api/v1/nodes/" + node;
    private final String pod = node + "-pod";

    @BeforeAll
    static void connect() throws IOException {
        Programs.need("kubectl");
        cluster = new ControlPlane(folder);
        cluster.bash("kubectl apply -f examples/cluster/observe.yaml -f examples/cluster/act.yaml");
        network = new Proxy(List.of(ControlPlane.PORT));
        database = TestDatabase.create();
        jar = replica(database, "act").start();
        api = jar.api();
    }

    @AfterAll
    static void disconnect() throws Exception {
        for (AutoCloseable part : new AutoCloseable[] {jar, network, cluster}) {
            if (part != null) {
                part.close();
            }
        }
    }

    @BeforeEach
    void addNode() {
        cluster.send(
                "POST",
                "/api/v1/nodes",
                "{'metadata': {'name': '%s'}, 'status': {'allocatable': {'pods': '99'}}}".formatted(node));
        soon(() -> api.get("/v1/nodes/" + node).ok());
    }

    @Test
    void holdsCloseTheRealNodeAndLeaveNothingBehind() {
        cluster.patch(realNode, "{'spec': {'taints': [{'key': 'theirs', 'effect': 'NoSchedule'}]}}");
        Stream.of(
                        "fan:NoExecute",
                        "soft:PreferNoSchedule",
                        "theirs:NoSchedule",
                        "node.kubernetes.io/unschedulable:NoSchedule")
                .forEach(taint -> api.post("/v1/nodes/" + node + "/taints", '"' + taint + '"')
                        .ok());
        soon(() -> assertThat(realTaints())
                .containsExactlyInAnyOrder("theirs:NoSchedule", "fan:NoSchedule", "soft:PreferNoSchedule", "cordon"));

        cluster.patch(realNode, "{'metadata': {'annotations': null}, 'spec': {'unschedulable': false}}");
        soon(() -> assertThat(realTaints()).contains("cordon"));
        assertThat(cluster.get(realNode)
                        .at("/metadata/annotations")
                        .path(RealNode.ANNOTATION)
                        .asString())
                .contains("fan", "anonymous");

        Stream.of("fan", "soft", "theirs", "node.kubernetes.io/unschedulable").forEach(this::lift);
        soon(() -> assertThat(realTaints()).containsExactly("theirs:NoSchedule"));
        assertThat(cluster.get(realNode).at("/metadata/annotations")).isEmpty();
        assertThat(api.get("/v1/nodes/" + node).ok().findValuesAsString("holder"))
                .containsExactly("taintd/cluster");
    }

    @Test
    void aConflictCostsNobodyTheirTaint() {
        AtomicInteger round = new AtomicInteger();
        await("a patch to meet a conflict")
                .atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .until(() -> {
                    taint("'reason': '" + round.incrementAndGet() + "'");
                    for (int count = 0; count < 30; count++) {
                        cluster.patch(
                                realNode,
                                "{'spec': {'taints': [{'key': 'theirs', 'value': 'v%d', 'effect': 'NoSchedule'}]}}"
                                        .formatted(count));
                    }
                    return cluster.writes(node).contains(new Write("patch", node, 409));
                });

        soon(() -> assertThat(realTaints()).containsExactly("theirs:NoSchedule", "fan:NoSchedule"));
        assertThat(cluster.get(realNode).at("/spec/taints/0/value").asString()).isEqualTo("v29");
    }

    @Test
    void aPodGetsItsNoticeAndItsOwnGracePeriod() {
        run(pod, "{'key': 'fan', 'operator': 'Exists', 'effect': 'NoExecute', 'tolerationSeconds': 3}");
        taint("");
        Instant due = Instant.parse(copy().path("evictAt").asString());

        soon(() -> assertThat(copy().path("stopping").asBoolean()).isTrue());

        JsonNode real = cluster.get(PODS + "/" + pod).path("metadata");
        assertThat(real.path("deletionGracePeriodSeconds").asInt()).isEqualTo(77);
        assertThat(Instant.parse(real.path("deletionTimestamp").asString()).minusSeconds(77))
                .isAfterOrEqualTo(due.truncatedTo(ChronoUnit.SECONDS));
        assertThat(copy().at("/disruption/taint/key").asString()).isEqualTo("fan");
        assertThat(cluster.writes(pod)).containsExactly(new Write("delete", pod, 200));
    }

    @Test
    void aRefusalIsShownAndTriedAgainButNotAfterAPauseOrALift() {
        run(pod, "");
        protect();
        taint("'respectBudgetsForSeconds': 3600");
        soon(() -> assertThat(cluster.writes(pod))
                .hasSizeGreaterThan(1)
                .containsOnly(new Write("create", pod + " eviction", 429)));
        assertThat(status().at("/refused/0/detail").asString()).startsWith("429 Cannot evict");

        pause(true);
        assertNoFurtherTry();
        lift("fan");
        pause(false);
        assertNoFurtherTry();

        cluster.send("DELETE", BUDGETS + "/" + pod, "{}");
        taint("'respectBudgetsForSeconds': 3600");
        soon(() -> assertThat(copy().at("/disruption/taint/key").asString("")).isEqualTo("fan"));
        assertThat(cluster.writes(pod))
                .filteredOn(write -> write.status() != 429)
                .containsExactly(new Write("create", pod + " eviction", 201));
    }

    @Test
    void aPodThatTakesTheNameOfADueOneIsJudgedForItself() {
        run(pod, "");
        protect();
        taint("'respectBudgetsForSeconds': 3600");
        soon(() -> assertThat(cluster.writes(pod)).isNotEmpty());

        remove(pod);
        run(pod, "{'operator': 'Exists'}");
        cluster.send("DELETE", BUDGETS + "/" + pod, "{}");

        assertNoFurtherTry();
        assertThat(copy().path("phase").asString()).isEqualTo("Bound");
        assertThat(cluster.get(PODS + "/" + pod).path("metadata").has("deletionTimestamp"))
                .isFalse();
    }

    @Test
    void theClusterEnforcesItsOwnTaintsAndTheHistoryCountsThat() {
        run(pod, "{'key': 'theirs', 'operator': 'Exists', 'effect': 'NoExecute', 'tolerationSeconds': 2}");

        cluster.patch(realNode, "{'spec': {'taints': [{'key': 'theirs', 'effect': 'NoExecute'}]}}");

        soon(() -> assertThat(api.get("/v1/holds?node=" + node)
                        .ok()
                        .at("/items/0/evictions")
                        .asInt(0))
                .isEqualTo(1));
        assertThat(cluster.writes(node)).isEmpty();
    }

    @Test
    void aDeletedNodeTakesItsPodsAlongAndBringsThemBack() {
        run(pod, "");

        cluster.send("DELETE", realNode, "{}");
        soon(() -> api.get("/v1/nodes/" + node).expect(404));
        assertThat(copy().at("/disruption/reason").asString()).isEqualTo("DeletionByPodGC");

        addNode();
        soon(() -> assertThat(copy().path("phase").asString()).isEqualTo("Bound"));
    }

    @Test
    void whatCannotBeTranslatedIsNamedAndKeepsItsNodeFromBeingDrained() {
        String tooMany = IntStream.range(0, 300)
                .mapToObj(n -> "{'key': 'k" + n + "', 'operator': 'Exists'}")
                .collect(Collectors.joining(","));
        create(node + "-odd", tooMany);
        run(pod, "{'operator': 'Exists'}");
        drain();
        soon(() -> assertThat(entry().at("/waitingFor/detail").asString(""))
                .contains("cannot read Pod default/" + node + "-odd"));
        holds(() -> assertThat(state()).isEqualTo("Draining"));
        assertThat(status().at("/untranslated/0/node").asString()).isEqualTo(node);

        remove(node + "-odd");
        soon(() -> assertThat(state()).isEqualTo("Drained"));
        assertThat(realTaints()).containsExactly("maintenance:NoSchedule");

        create(node + "-late", tooMany);
        soon(() -> assertThat(state()).isEqualTo("Draining"));
        remove(node + "-late");
    }

    @Test
    void aDeviceTaintEvictsItsHolderAndClosesTheNode() {
        cluster.send(
                "POST",
                "/apis/resource.k8s.io/v1/resourceslices",
                ("{'metadata': {'name': '%1$s'}, 'spec': {'driver': 'gpu.example.com', 'nodeName': '%1$s',"
                                + " 'pool': {'name': '%1$s', 'resourceSliceCount': 1}, 'devices': [{'name': 'gpu-0'}]}}")
                        .formatted(node));
        String claims = "/apis/resource.k8s.io/v1/namespaces/default/resourceclaims";
        cluster.send(
                "POST",
                claims,
                "{'metadata': {'name': '%s'}, 'spec': {'devices': {'requests': [{'name': 'r', 'exactly': {'deviceClassName': 'gpu'}}]}}}"
                        .formatted(pod));
        cluster.send(
                "POST",
                PODS,
                ("{'metadata': {'name': '%s'}, 'spec': {'nodeName': '%s', 'containers': [{'name': 'c', 'image': 'i'}],"
                                + " 'resourceClaims': [{'name': 'gpu', 'resourceClaimName': '%1$s'}]}}")
                        .formatted(pod, node));
        cluster.patch(
                claims + "/" + pod + "/status",
                ("{'status': {'reservedFor': [{'resource': 'pods', 'name': '%s', 'uid': 'u'}], 'allocation': {'devices':"
                                + " {'results': [{'request': 'r', 'driver': 'gpu.example.com', 'pool': '%s', 'device': 'gpu-0'}]}}}}")
                        .formatted(pod, node));
        soon(() -> assertThat(copy().path("devices")).hasSize(1));

        api.post("/v1/nodes/" + node + "/devices/gpu-0/taints", "\"hot:NoExecute\"")
                .ok();

        soon(() -> assertThat(copy().at("/disruption/reason").asString("")).isEqualTo("DeletionByDeviceTaintManager"));
        assertThat(realTaints()).containsExactly("hot:NoSchedule");
    }

    @Test
    void aStatusThatChangesNothingCausesNoWrite() {
        run(pod, "");
        String before = api.get("/v1/events?after=now").ok().path("cursor").asString();

        cluster.patch(PODS + "/" + pod + "/status", "{'status': {'podIP': '192.0.2.9', 'message': 'fine'}}");
        cluster.patch(realNode + "/status", "{'status': {'conditions': [{'type': 'Ready', 'status': 'True'}]}}");
        run(node + "-next", "");

        assertThat(api.get("/v1/events?node=" + node + "&after=" + before).ok().findValuesAsString("subject"))
                .containsOnly("default/" + node + "-next");
    }

    @Test
    void noNodeIsDrainedWhileTheApiServerIsAway() {
        cluster.run("stop-api");
        try {
            drain();
            soon(() -> assertThat(entry().at("/waitingFor/detail").asString(""))
                    .startsWith("the cluster is not connected"));
            holds(() -> assertThat(state()).isEqualTo("Draining"));
            assertThat(api.get("/actuator/prometheus").text()).contains("taintd_cluster_behind_seconds");
        } finally {
            cluster.run("start-api");
        }
        soon(() -> assertThat(state()).isEqualTo("Drained"));
        assertThat(status().has("lastError")).isFalse();
    }

    @Test
    void anExpiredWatchMissesNothing() {
        run(pod, "");
        String version =
                cluster.get(PODS + "/" + pod).at("/metadata/resourceVersion").asString();
        soon(() -> assertThat(cluster.bash(
                        "kubectl get --raw '%s?watch=1&timeoutSeconds=1&resourceVersion=%s'".formatted(PODS, version)))
                .contains("Expired"));

        network.cutAll();
        remove(pod);
        run(node + "-new", "");

        soon(() -> assertThat(copy().path("phase").asString()).isEqualTo("Finished"));
    }

    /** The second replica also shows that only one of two acts. */
    @Test
    void anEvictionThatAKillLeavesUnrecordedIsRecordedByTheNextReplicaAndNotRepeated()
            throws IOException, SQLException {
        try (RunningJar second = replica(database, "act").start()) {
            run(pod, "");
            taint("'effect': 'NoSchedule'");
            soon(() -> assertThat(realTaints()).containsExactly("fan:NoSchedule"));
            cluster.bash("kubectl delete -f examples/cluster/act.yaml");
            soon(() -> cluster.bash("! kubectl auth can-i delete pods --as=system:serviceaccount:taintd:taintd"));
            taint("");
            soon(() -> assertThat(
                            second.api().get("/v1/cluster").ok().path("refused").toString())
                    .contains("403"));

            try (Connection blocker = database.connect();
                    Statement lock = blocker.createStatement()) {
                blocker.setAutoCommit(false);
                lock.execute("select from feed for update");
                cluster.bash("kubectl apply -f examples/cluster/act.yaml");
                soon(() -> assertThat(
                                cluster.get(PODS + "/" + pod).path("metadata").has("deletionTimestamp"))
                        .isTrue());
                jar.kill();
            }

            soon(() -> assertThat(second.api()
                            .get(OWN_PODS + pod)
                            .ok()
                            .at("/disruption/taint/key")
                            .asString(""))
                    .isEqualTo("fan"));
            assertThat(cluster.writes(pod))
                    .filteredOn(write -> write.status() != 403)
                    .containsExactly(new Write("delete", pod, 200));
            second.stop();
        } finally {
            jar.restart();
        }
    }

    @Test
    void observingNeedsOnlyItsOwnRightsAndSaysThatNothingIsCarriedOut() throws IOException {
        run(pod, "");
        cluster.bash("kubectl delete -f examples/cluster/act.yaml");
        try (RunningJar observer = replica(TestDatabase.create(), "observe").start()) {
            Api own = observer.api();
            soon(() -> own.get(OWN_PODS + pod).ok());

            assertThat(own.post("/v1/nodes/" + node + "/taints?dryRun=true", "\"fan:NoExecute\"")
                            .ok()
                            .toString())
                    .contains("nothing will be carried out");
            assertThat(own.post("/v1/drains", Map.of("name", node, "nodeNames", List.of(node), "allowStranded", true))
                            .ok()
                            .toString())
                    .contains("NotCarriedOut");

            soon(() -> assertThat(own.get(OWN_PODS + pod).ok().path("heldBy").asString(""))
                    .isEqualTo("Source"));
            holds(() -> assertThat(cluster.writes(node)).isEmpty());
        } finally {
            cluster.bash("kubectl apply -f examples/cluster/act.yaml");
        }
    }

    @Test
    void theManualsScriptRemovesWhatTaintdWroteAndTheAgentsManifestIsValid() throws IOException {
        Programs.need("jq");
        cluster.patch(realNode, "{'spec': {'taints': [{'key': 'theirs', 'effect': 'NoSchedule'}]}}");
        taint("");
        api.patch("/v1/nodes/" + node, Map.of("unschedulable", true)).ok();
        soon(() -> assertThat(realTaints()).hasSize(3));
        jar.stop();
        try {
            cluster.bash(Programs.blockOf("docs/cluster.md", "taintd.dev/taints\""));

            assertThat(realTaints()).containsExactly("theirs:NoSchedule");
            assertThat(cluster.bash("kubectl apply --dry-run=server -f examples/cluster/agent.yaml"))
                    .contains("daemonset.apps/taintd-agent created");
        } finally {
            jar.start();
        }
    }

    @Test
    void theAgentAndAStandingDrainRebootARealNodeThatAsksForIt() throws IOException {
        Path required = folder.resolve("reboot-required");
        Path rebooted = folder.resolve("rebooted");
        String status =
                "{'status': {'nodeInfo': {'bootID': '%s'}, 'conditions': [{'type': 'Ready', 'status': 'True'}]}}";
        cluster.patch(realNode + "/status", status.formatted("old"));
        run(pod, "");
        Map<String, Object> drain = Map.of(
                "name",
                node,
                "nodeNames",
                List.of(node),
                "trigger",
                Map.of("keys", List.of("reboot-required")),
                "completeOnReboot",
                true,
                "allowStranded",
                true);
        assertThat(api.post(
                                "/v1/drains",
                                Map.of(
                                        "name",
                                        node,
                                        "nodeNames",
                                        List.of(node),
                                        "verify",
                                        Map.of("namespace", "ops", "template", Map.of())))
                        .expect(422)
                        .path("detail")
                        .asString())
                .contains("/verify", "mirrored");
        api.post("/v1/nodes", Map.of("name", node, "bootId", "made-up")).expect(409);
        api.post("/v1/drains", drain).ok();
        ProcessBuilder agent = new ProcessBuilder("examples/node-agent/taintd-agent")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("agent.log").toFile());
        agent.environment()
                .putAll(Map.of(
                        "TAINTD_URL",
                        api.baseUrl(),
                        "TAINTD_NODE",
                        node,
                        "TAINTD_REPORT",
                        "false",
                        "TAINTD_BOOT_ID",
                        "old",
                        "TAINTD_INTERVAL_SECONDS",
                        "0.2",
                        "TAINTD_REBOOT_REQUIRED_FILE",
                        required.toString(),
                        "TAINTD_DRAINED_COMMAND",
                        "mv '%s' '%s'".formatted(required, rebooted),
                        "TMPDIR",
                        folder.toString()));
        Process running = agent.start();
        try {
            Files.createFile(required);
            soon(() -> assertThat(copy().path("stopping").asBoolean()).isTrue());
            assertThat(rebooted).doesNotExist();

            remove(pod);
            soon(() -> assertThat(rebooted).exists());
            cluster.patch(realNode + "/status", status.formatted("new"));

            soon(() -> assertThat(state()).isEqualTo("Done"));
            soon(() -> assertThat(realTaints()).isEmpty());
        } finally {
            running.destroyForcibly();
        }
    }

    private static RunningJar replica(TestDatabase on, String mode) throws IOException {
        return RunningJar.on(
                on,
                "--taintd.cluster.mode=" + mode,
                "--taintd.cluster.kubeconfig="
                        + cluster.kubeconfig(network.ports().get(0)));
    }

    private void create(String name, String tolerations) {
        cluster.send(
                "POST",
                PODS,
                ("{'metadata': {'name': '%s', 'labels': {'app': '%1$s'}}, 'spec': {'nodeName': '%s', 'tolerations': [%s],"
                                + " 'terminationGracePeriodSeconds': 77, 'containers': [{'name': 'c', 'image': 'i'}]}}")
                        .formatted(name, node, tolerations));
    }

    /** Until taintd shows it running. */
    private void run(String name, String tolerations) {
        create(name, tolerations);
        cluster.patch(
                PODS + "/" + name + "/status",
                "{'status': {'phase': 'Running', 'conditions': [{'type': 'Ready', 'status': 'True'}]}}");
        String uid = cluster.get(PODS + "/" + name).at("/metadata/uid").asString();
        soon(() -> {
            JsonNode copy = api.get(OWN_PODS + name).ok();
            assertThat(copy.path("uid").asString() + copy.path("ready")).isEqualTo(uid + true);
        });
    }

    private void remove(String name) {
        cluster.send("DELETE", PODS + "/" + name, "{'gracePeriodSeconds': 0}");
    }

    /** A budget that has room by taintd's count, and none by the cluster's. */
    private void protect() {
        cluster.send(
                "POST",
                BUDGETS,
                "{'metadata': {'name': '%s'}, 'spec': {'minAvailable': 0, 'selector': {'matchLabels': {'app': '%1$s'}}}}"
                        .formatted(pod));
        cluster.patch(
                BUDGETS + "/" + pod + "/status", "{'status': {'observedGeneration': 1, 'disruptionsAllowed': 0}}");
    }

    private void taint(String fields) {
        ObjectNode hold = Api.JSON.createObjectNode().put("key", "fan").put("effect", "NoExecute");
        hold.setAll((ObjectNode) Api.JSON.readTree("{" + fields.replace('\'', '"') + "}"));
        api.post("/v1/nodes/" + node + "/taints", hold).ok();
    }

    private void lift(String key) {
        api.delete("/v1/nodes/" + node + "/taints?key=" + key).ok();
    }

    private void drain() {
        api.post("/v1/drains", Map.of("name", node, "nodeNames", List.of(node))).ok();
    }

    private JsonNode entry() {
        return api.get("/v1/drains/" + node + "/nodes/" + node).ok();
    }

    private String state() {
        return entry().path("state").asString();
    }

    private JsonNode copy() {
        return api.get(OWN_PODS + pod).ok();
    }

    private List<String> realTaints() {
        JsonNode spec = cluster.get(realNode).path("spec");
        return Stream.concat(
                        spec.path("taints")
                                .valueStream()
                                .map(taint -> taint.path("key").asString() + ":"
                                        + taint.path("effect").asString()),
                        Stream.of("cordon").filter(cordon -> spec.has("unschedulable")))
                .toList();
    }

    /** A call that was already under way may still be logged, so the count is taken after the connector's next report. */
    private void assertNoFurtherTry() {
        JsonNode synced = status().path("lastSyncedAt");
        soon(() -> assertThat(status().path("lastSyncedAt")).isNotEqualTo(synced));
        int tries = cluster.writes(pod).size();
        holds(() -> assertThat(cluster.writes(pod)).hasSize(tries));
    }

    private static void pause(boolean paused) {
        api.put("/v1/eviction-policy", Map.of("paused", paused)).ok();
    }

    private static JsonNode status() {
        return api.get("/v1/cluster").ok();
    }

    private static void soon(ThrowingRunnable assertion) {
        await().atMost(Duration.ofMinutes(1)).untilAsserted(assertion);
    }

    private static void holds(ThrowingRunnable assertion) {
        await().during(A_RETRY).atMost(A_RETRY.multipliedBy(5)).untilAsserted(assertion);
    }
}
