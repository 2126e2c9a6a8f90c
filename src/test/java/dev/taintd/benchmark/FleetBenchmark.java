package dev.taintd.benchmark;

import static dev.taintd.benchmark.Figures.report;
import static dev.taintd.benchmark.Figures.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Measures the built jar in a 512 MiB heap, on a PostgreSQL that commits to disk. Each benchmark starts from an
 * empty fleet in the same warmed-up process, prints its figures, and asserts only that the work was done.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FleetBenchmark {

    private static final String PODS = "/v1/namespaces/default/pods";
    private static final String OUTAGE = "{'all': true, 'add': ['outage:NoExecute']}".replace('\'', '"');
    private static final String RECOVERY = "{'all': true, 'remove': [{'key': 'outage'}]}".replace('\'', '"');

    private final TestDatabase database = TestDatabase.create();
    private final RunningJar jar = RunningJar.on(database).withStockJvm();
    private final Load load = new Load(jar.port());
    private final Api api = jar.api().withTimeout(Duration.ofMinutes(5));
    private double emptyStartSeconds;

    @BeforeAll
    void warmUp() {
        database.execute("alter system set fsync = on");
        database.execute("select pg_reload_conf()");
        emptyStartSeconds = seconds(jar::start);
        registerNodes(1000, n -> "");
        place(40_000, 0, "");
        evaluate(0);
    }

    @BeforeEach
    void emptyTheFleet() {
        database.execute(
                "begin; select from feed for update; truncate event, pod, hold, node, backlog; update feed set head = 0, head_time = now(); commit");
    }

    @AfterAll
    void stop() {
        jar.close();
    }

    @Test
    void heartbeats() {
        registerNodes(5000, n -> ", 'heartbeatTimeoutSeconds': 600");
        IntFunction<Load.Post> beat = n -> new Load.Post("/v1/nodes/node-" + n % 5000 + "/heartbeat", "{}");
        load.rate(15_000, beat);
        report("heartbeats of 5,000 nodes, /s", load.rate(15_000, beat));
    }

    @Test
    void devices() {
        String gpus = IntStream.range(0, 8)
                .mapToObj(n -> "{'name': 'gpu-" + n + "', 'driver': 'gpu.io'}")
                .collect(Collectors.joining(","));
        registerNodes(1000, n -> ", 'devices': [" + gpus + "]");
        report("place on 1,000 nodes with 8 devices, no claim, /s", place(7000, 0, ""));
        report(
                "the same with a claim, /s",
                load.rate(
                        7000,
                        n -> new Load.Post(
                                PODS, pod("gpu-" + n, n, 0, ", 'deviceClaims': [{'name': 'c', 'driver': 'gpu.io'}]"))));
        assertThat(api.get("/v1/pods?phase=Pending").ok().path("items")).isEmpty();
    }

    @Test
    void fiftyTolerationsOnNodesWhoseTaintsAllDiffer() {
        load.rate(1000, n -> new Load.Post("/v1/nodes", node(n, ", 'own-" + n + ":PreferNoSchedule'", "")));
        report("record with 50 tolerations, /s", record(20_000, 1000, 48));
        report("place with 50 tolerations on 1,000 distinct taint sets, /s", place(2000, 48, ""));
        report("evaluate the same, p50 ms", evaluate(48));
        report(
                "taint them all (22,000 deadlines), s",
                seconds(() -> api.post("/v1/taint-changes", OUTAGE).ok()));
    }

    @ParameterizedTest
    @ValueSource(ints = {1000, 10_000})
    void twentyPodsOnEachOf(int nodes) throws IOException {
        report(nodes + " nodes: register, /s", registerNodes(nodes, n -> ""));
        report("record " + 20 * nodes + " pods, /s", record(20 * nodes, nodes, 0));
        report("evaluate, p50 ms", evaluate(0));
        report(
                "preview a taint on all, s",
                seconds(() -> assertThat(api.post("/v1/taint-changes?dryRun=true", OUTAGE)
                                .ok()
                                .path("evictions"))
                        .hasSize(20 * nodes)));
        report(
                "apply it, s",
                seconds(() -> api.post("/v1/taint-changes", OUTAGE).ok()));
        report(
                "lift it, s",
                seconds(() -> api.post("/v1/taint-changes", RECOVERY).ok()));
        report("place, /s", place(10_000, 0, ""));
        report(
                "resident memory of the JVM, MiB",
                Files.readAllLines(Path.of("/proc/" + jar.pid() + "/status")).stream()
                        .filter(line -> line.startsWith("VmRSS"))
                        .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) / 1024)
                        .sum());
    }

    @Test
    void aPreviewOfTwoThousandVictimsWithAndWithoutRelocation() {
        registerNodes(1000, n -> ", 'labels': {'failing': '" + (n < 100) + "'}");
        record(20_000, 1000, 0);
        String change = "{'labelSelector': 'failing=true', 'add': ['outage:NoExecute']}";
        assertThat(api.post("/v1/taint-changes?dryRun=true&relocate=true", change.replace('\'', '"'))
                        .ok()
                        .findValues("movesTo"))
                .hasSize(2000);

        for (String relocate : List.of("false", "true", "false", "true")) {
            report(
                    "preview 2,000 victims on 1,000 nodes, relocate=" + relocate + ", p50 ms",
                    load.medianMillis(
                            21, n -> new Load.Post("/v1/taint-changes?dryRun=true&relocate=" + relocate, change)));
        }
    }

    @Test
    void aManifestOfTwentyThousandPods() {
        registerNodes(1000, n -> "");
        String manifest = IntStream.range(0, 20_000)
                .mapToObj(n ->
                        "apiVersion: v1\nkind: Pod\nmetadata: {name: p%d}\nspec:\n  nodeName: node-%d\n  containers:\n  - {name: c, resources: {requests: {cpu: 100m}}}\n"
                                .formatted(n, n % 1000))
                .collect(Collectors.joining("---\n"));
        report(
                "apply a manifest of 20,000 pods, s",
                seconds(() -> assertThat(
                                api.post("/v1/manifests", manifest).ok().path("applied"))
                        .hasSize(20_000)));
    }

    /** The history is copied from real rows by SQL, because making it through the API would take a quarter of an hour. */
    @Test
    void twoMillionEndedPodsAndEvents() {
        registerNodes(1000, n -> "");
        record(20_000, 1000, 0);
        liveQueries("without history");
        database.execute("""
                insert into pod (uid, seq, namespace, name, priority, phase, node_name, ended_at, demand, meta, spec, status)
                select uid || '-' || copy, -copy, namespace, name || '-' || copy, priority, 'Finished', node_name, now(), '', meta, spec, status
                from pod, generate_series(1, 100) copy order by name, copy;
                insert into event select position - 21000 * copy, time, type, subject, node, namespace, actor, data
                from generate_series(96, 1, -1) copy, event where position <= 21000;
                analyze""");
        liveQueries("with 2 million ended pods and events");
        report("start on an empty database, s", emptyStartSeconds);
        report("start on this one, s", seconds(jar::restart));
    }

    private void liveQueries(String when) {
        String cursor = api.get("/v1/events?after=now").ok().path("cursor").asString();
        load.rate(100, n -> new Load.Post(PODS, pod("probe-" + when.length() + "-" + n, n, 0, "")));
        for (String path : List.of(
                "/v1/pods?phase=Bound&limit=100",
                "/v1/pods?phase=Bound&nodeName=node-7",
                "/v1/evictions",
                "/v1/events?after=" + cursor)) {
            double[] millis = IntStream.range(0, 301)
                    .mapToDouble(n -> 1000
                            * seconds(() -> assertThat(api.get(path).status()).isEqualTo(200)))
                    .sorted()
                    .toArray();
            report("GET " + path + " " + when + ", p50 ms", millis[150]);
        }
    }

    private double registerNodes(int count, IntFunction<String> fields) {
        return load.rate(count, n -> new Load.Post("/v1/nodes", node(n, "", fields.apply(n))));
    }

    private double record(int count, int nodes, int moreTolerations) {
        return load.rate(
                count,
                n -> new Load.Post(
                        PODS, pod("running-" + n, n, moreTolerations, ", 'nodeName': 'node-" + n % nodes + "'")));
    }

    private double place(int count, int moreTolerations, String fields) {
        return load.rate(count, n -> new Load.Post(PODS, pod("new-" + n, n, moreTolerations, fields)));
    }

    private double evaluate(int moreTolerations) {
        return load.medianMillis(
                1000,
                n -> new Load.Post(
                        "/v1/evaluations", "{'limit': 10, 'pod': " + pod("p", n, moreTolerations, "") + "}"));
    }

    private static String node(int number, String moreTaints, String fields) {
        return "{'name': 'node-" + number
                + "', 'capacity': {'cpu': '64', 'memory': '256Gi', 'pods': '110'}, 'taints': ['pool=p" + number % 10
                + ":NoSchedule'" + moreTaints + "]" + fields + "}";
    }

    private static String pod(String name, int number, int moreTolerations, String fields) {
        String more = IntStream.range(0, moreTolerations)
                .mapToObj(n -> "{'key': 'example.com/k" + n + "', 'operator': 'Exists'}, ")
                .collect(Collectors.joining());
        return "{'name': '" + name + "', 'requests': {'cpu': '100m', 'memory': '128Mi'}, 'tolerations': [" + more
                + "{'key': 'pool', 'value': 'p" + number % 10
                + "'}, {'key': 'outage', 'operator': 'Exists', 'effect': 'NoExecute', 'tolerationSeconds': 3600}]"
                + fields + "}";
    }
}
