package dev.taintd.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The programs in examples/, each with the least role that it needs, against one taintd that is killed under them. */
@Tag("slow")
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the examples need a Unix shell")
class ExamplesIT {

    private static final String PODS = "/v1/namespaces/demo/pods";
    private static final String DISK_PRESSURE = "node.kubernetes.io/disk-pressure";
    private static final String UNREACHABLE = "node.kubernetes.io/unreachable";

    private static RunningJar taintd;
    private static Api api;

    private final List<Process> examples = new ArrayList<>();

    @TempDir
    Path work;

    @BeforeAll
    static void startTaintd() {
        List<String> settings = new ArrayList<>();
        List<String> roles = List.of("operator", "platform", "node");
        for (int i = 0; i < roles.size(); i++) {
            settings.add("--taintd.auth.tokens[%d].name=the-%s".formatted(i, roles.get(i)));
            settings.add("--taintd.auth.tokens[%d].role=%s".formatted(i, roles.get(i)));
            settings.add("--taintd.auth.tokens[%d].token=%s".formatted(i, token(roles.get(i))));
        }
        taintd = RunningJar.on(TestDatabase.create(), settings.toArray(String[]::new))
                .start();
        api = taintd.api().withToken(token("operator"));
    }

    @AfterAll
    static void stopTaintd() {
        taintd.close();
    }

    @AfterEach
    void endWhatAFailureLeft() throws IOException {
        examples.forEach(ExamplesIT::kill);
        try (var records = Files.newDirectoryStream(work, "*.runs")) {
            for (Path record : records) {
                process(record.getFileName().toString().replace(".runs", "")).ifPresent(ProcessHandle::destroyForcibly);
            }
        }
    }

    @Test
    void theAgentKeepsItsNodeKnownAndItsTaintsTrue() throws IOException {
        Process agent = startAgent("first-boot", 0);
        await().untilAsserted(() -> assertThat(agentsTaints()).containsExactly(DISK_PRESSURE));
        api.post(PODS, Map.of("name", "resident", "nodeName", "the-node")).ok();

        kill(agent);
        await().untilAsserted(() -> assertThat(agentsTaints()).contains(UNREACHABLE));

        agent = startAgent("first-boot", 101);
        await().untilAsserted(() -> assertThat(agentsTaints()).isEmpty());
        assertThat(pod("resident").path("phase").asString()).isEqualTo("Bound");

        kill(agent);
        startAgent("second-boot", 101);
        await().until(() -> pod("resident").at("/disruption/reason").asString().equals("NodeRebooted"));

        api.delete("/v1/nodes/the-node").ok();
        await().untilAsserted(() -> assertThat(agentsTaints()).isEmpty());
    }

    @Test
    void installingTheAgentOnAnInventoriedNodeEvictsAndErasesNothing() throws IOException {
        api.delete("/v1/nodes/the-node");
        api.post(
                        "/v1/nodes",
                        Map.of(
                                "name",
                                "the-node",
                                "labels",
                                Map.of("topology.kubernetes.io/zone", "b"),
                                "capacity",
                                Map.of("x.io/gpu", "8")))
                .ok();
        api.post(PODS, Map.of("name", "trainer", "nodeName", "the-node")).ok();

        kill(awaitHeartbeat(startAgent("first-boot", 101)));

        JsonNode node = api.get("/v1/nodes/the-node").ok();
        assertThat(pod("trainer").path("phase").asString()).isEqualTo("Bound");
        assertThat(node.path("labels").valueStream().map(JsonNode::asString)).containsExactly("b");
        assertThat(node.path("capacity").propertyNames()).contains("cpu", "x.io/gpu");
        api.delete("/v1/nodes/the-node").ok();
    }

    @Test
    void theAgentRebootsItsNodeOnceItIsDrainedAndOnlyOnce() throws IOException {
        api.delete("/v1/nodes/the-node");
        Path reboots = work.resolve("reboots");
        Map<String, String> rebooting = Map.of("TAINTD_DRAINED_COMMAND", "echo now >>'" + reboots + "'");
        Process agent = startAgent("old-kernel", 101, rebooting);
        await().until(() -> api.get("/v1/nodes/the-node").text().contains("lastHeartbeat"));
        api.post(PODS, Map.of("name", "slow-to-stop", "nodeName", "the-node", "stopTimeoutSeconds", 600))
                .ok();

        api.post(
                        "/v1/drains",
                        Map.of(
                                "name",
                                "kernel",
                                "nodeNames",
                                List.of("the-node"),
                                "completeOnReboot",
                                true,
                                "allowStranded",
                                true))
                .ok();
        await().until(() -> isStopping("slow-to-stop"));
        assertThat(reboots).doesNotExist();
        api.post(PODS + "/slow-to-stop/finish").ok();
        await().until(() -> Files.exists(reboots));
        kill(agent);
        agent = startAgent("new-kernel", 101, rebooting);

        await().until(() ->
                api.get("/v1/drains/kernel").ok().path("phase").asString().equals("Done"));
        assertThat(agentsTaints()).isEmpty();
        assertThat(Files.readAllLines(reboots)).hasSize(1);
        kill(agent);
        api.delete("/v1/nodes/the-node").ok();
    }

    @Test
    void aStandingDrainRebootsTheNodeWhenItsFileSaysSoAndARestartedAgentDoesNotRepeatThat() throws IOException {
        api.delete("/v1/nodes/the-node");
        Path reboots = work.resolve("reboots");
        Path required = work.resolve("reboot-required");
        Map<String, String> settings = Map.of(
                "TAINTD_DRAINED_COMMAND",
                "echo now >>'" + reboots + "'",
                "TAINTD_REBOOT_REQUIRED_FILE",
                required.toString());
        Process agent = awaitHeartbeat(startAgent("old-kernel", 101, settings));
        api.post("/v1/drains", """
            {"name": "reboots", "nodeNames": ["the-node"], "trigger": {"keys": ["reboot-required"]}, "completeOnReboot": true,
             "windows": [{"cron": "* * * * *", "durationSeconds": 60}]}""").ok();
        assertThat(agentsTaints()).isEmpty();

        Files.createFile(required);
        await().until(() -> Files.exists(reboots));
        kill(agent);
        // Its disk pressure shows that the new agent has been round its loop.
        agent = startAgent("old-kernel", 0, settings);
        await().during(Duration.ofSeconds(1))
                .untilAsserted(() -> assertThat(agentsTaints()).contains(DISK_PRESSURE));
        kill(agent);
        Files.delete(required);
        agent = startAgent("new-kernel", 101, settings);

        await().untilAsserted(() -> assertThat(agentsTaints()).isEmpty());
        assertThat(Files.readAllLines(reboots)).hasSize(1);
        kill(agent);
        api.delete("/v1/drains/reboots").ok();
        api.delete("/v1/nodes/the-node").ok();
    }

    @Test
    void thePlatformRunsADrainsTest() throws IOException {
        api.post("/v1/nodes", Map.of("name", "box", "bootId", "only")).ok();
        startPlatform();
        api.post("/v1/drains", """
            {"name": "tested", "nodeNames": ["box"], "allowStranded": true,
             "verify": {"namespace": "demo", "template": {"annotations": {"command": "true"}}}}""").ok();

        await().until(() -> api.post("/v1/drains/tested/nodes/box/complete").status() == 200);

        await().untilAsserted(() -> assertThat(api.get("/v1/drains/tested/nodes/box")
                        .ok()
                        .path("reason")
                        .asString(""))
                .isEqualTo("its test passed"));
        api.delete("/v1/nodes/box").ok();
    }

    private static Process awaitHeartbeat(Process agent) {
        await().until(() -> api.get("/v1/nodes/the-node").json().has("lastHeartbeat"));
        return agent;
    }

    @Test
    void thePlatformNeitherLosesNorLeavesAProcessWhenEitherSideIsKilled() throws IOException {
        api.post("/v1/nodes", Map.of("name", "box", "bootId", "only")).ok();
        Process platform = startPlatform();
        submit("survivor", "", List.of(Map.of("operator", "Exists")));
        submit("stubborn", "trap '' TERM;", List.of());
        submit("deleted", "", List.of(Map.of("operator", "Exists")));
        submit("ends-alone", "", List.of(Map.of("operator", "Exists")));
        awaitRunning("survivor", "stubborn", "deleted", "ends-alone");

        kill(platform);
        api.post("/v1/nodes/box/taints", Map.of("key", "fault", "effect", "NoExecute"))
                .ok();
        api.delete(PODS + "/deleted").ok();
        process("ends-alone").orElseThrow().destroy();
        submit("latecomer", "", List.of(Map.of("key", "fault", "operator", "Exists")));
        await().until(() -> isStopping("stubborn"));
        assertThat(process("stubborn")).isPresent();

        startPlatform();
        await().until(() -> !isStopping("stubborn"));
        assertThat(process("stubborn")).as("a process whose stop is confirmed").isEmpty();
        await().until(() -> process("deleted").isEmpty());
        await().until(() -> pod("ends-alone").path("phase").asString().equals("Finished"));
        awaitRunning("survivor", "latecomer");

        Process agent = startAgent("second-boot", 101);
        taintd.restart();
        api.post("/v1/nodes/box/taints", Map.of("key", "worse", "effect", "NoExecute"))
                .ok();
        await().until(() -> pod("latecomer").hasNonNull("disruption") && !isStopping("latecomer"));
        assertThat(process("latecomer")).isEmpty();
        assertThat(process("survivor")).isPresent();
        assertThat(agent.isAlive()).as("the agent, after taintd was away").isTrue();
        await().untilAsserted(() -> assertThat(agentsTaints()).isEmpty());

        api.delete(PODS + "/survivor").ok();
        await().until(() -> process("survivor").isEmpty());
        for (String name : List.of("survivor", "stubborn", "deleted", "ends-alone", "latecomer")) {
            assertThat(Files.readAllLines(runs(name))).as("runs of %s", name).hasSize(1);
        }
    }

    @Test
    void thePlatformReportsReadinessAndExitCodes() throws IOException {
        api.post("/v1/nodes", Map.of("name", "box", "bootId", "only")).ok();
        startPlatform();
        String command =
                "cd \"%s\"; until [ -e warm ]; do sleep 0.1; done; touch \"$READY_FILE\"; until [ -e done ]; do sleep 0.1; done; exit 7"
                        .formatted(work);
        api.post(
                        PODS,
                        Map.of(
                                "name",
                                "service",
                                "nodeName",
                                "box",
                                "ready",
                                false,
                                "annotations",
                                Map.of("command", command),
                                "tolerations",
                                List.of(Map.of("operator", "Exists"))))
                .ok();
        try {
            assertThat(pod("service").path("ready").asBoolean()).isFalse();
            Files.createFile(work.resolve("warm"));
            await().until(() -> pod("service").path("ready").asBoolean());
        } finally {
            Files.createFile(work.resolve("done"));
        }

        await().until(() -> pod("service").path("exitCode").asInt(0) == 7);
        api.delete("/v1/nodes/box").ok();
    }

    /** A pod that notes the process id of each of its runs, and then waits. */
    private void submit(String name, String prelude, List<Map<String, String>> tolerations) {
        String command = "%s echo $$ >>\"%s\"\nexec sleep 600".formatted(prelude, runs(name));
        api.post(
                        PODS,
                        Map.of(
                                "name",
                                name,
                                "nodeName",
                                "box",
                                "annotations",
                                Map.of("command", command),
                                "tolerations",
                                tolerations,
                                "stopTimeoutSeconds",
                                600))
                .ok();
    }

    private void awaitRunning(String... names) {
        for (String name : names) {
            await().until(() -> process(name).isPresent());
        }
    }

    private Optional<ProcessHandle> process(String name) throws IOException {
        List<String> pids = Files.exists(runs(name)) ? Files.readAllLines(runs(name)) : List.of();
        return pids.stream()
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .filter(process -> process.info().commandLine().orElse("").endsWith("sleep 600"))
                .findFirst();
    }

    private Path runs(String name) {
        return work.resolve(name + ".runs");
    }

    private static JsonNode pod(String name) {
        return api.get(PODS + "/" + name).ok();
    }

    private static boolean isStopping(String name) {
        return pod(name).path("stopping").asBoolean(false);
    }

    private static List<String> agentsTaints() {
        return api.get("/v1/nodes/the-node")
                .ok()
                .path("taints")
                .valueStream()
                .map(taint -> taint.path("key").asString())
                .toList();
    }

    private Process startAgent(String bootId, int diskLimitPercent) throws IOException {
        return startAgent(bootId, diskLimitPercent, Map.of());
    }

    private Process startAgent(String bootId, int diskLimitPercent, Map<String, String> more) throws IOException {
        Map<String, String> variables = new HashMap<>(more);
        variables.putAll(Map.of(
                "TAINTD_NODE",
                "the-node",
                "TAINTD_BOOT_ID",
                bootId,
                "TAINTD_INTERVAL_SECONDS",
                "0.2",
                "TAINTD_TIMEOUT_SECONDS",
                "2",
                "TAINTD_DISK_LIMIT_PERCENT",
                "" + diskLimitPercent));
        return start("node", variables, "examples/node-agent/taintd-agent");
    }

    private Process startPlatform() throws IOException {
        String state = work.resolve("state").toString();
        return start("platform", Map.of(), RunningJar.JAVA, "examples/platform/LocalPlatform.java", "box", state);
    }

    private Process start(String role, Map<String, String> variables, String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(Path.of("target", "jar-logs", "example-" + role + ".log")
                        .toFile()));
        builder.environment().putAll(variables);
        builder.environment()
                .putAll(Map.of(
                        "TMPDIR",
                        work.toString(),
                        "TAINTD_URL",
                        api.baseUrl() + (role.equals("node") ? "/" : ""),
                        "TAINTD_TOKEN",
                        token(role)));
        Process process = builder.start();
        examples.add(process);
        return process;
    }

    private static void kill(Process process) {
        process.destroyForcibly().onExit().join();
    }

    private static String token(String role) {
        return "test-token-of-the-" + role;
    }

    private static ConditionFactory await() {
        return Awaitility.await().atMost(Duration.ofMinutes(1));
    }
}
