package dev.taintd.simulation;

import static dev.taintd.simulation.Calls.BUDGETS;
import static dev.taintd.simulation.Calls.PODS;
import static dev.taintd.simulation.Calls.delete;
import static dev.taintd.simulation.Calls.patch;
import static dev.taintd.simulation.Calls.post;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes a story up from a seed, while it is played. Each seed uses only some of the features, so that those meet often
 * and no feature is always there to mask another's fault.
 */
final class Author {

    static final int PODS_PER_NODE = 4;
    static final String ALERT_KEY = "fault";

    private static final int NODES = 6;
    private static final int TICKS = 12;
    private static final List<String> KEYS = List.of("a", "b");
    private static final List<String> DRAINS = List.of("d0", "d1", "d2");

    private enum Feature {
        HOLDS(Author::hold, 4),
        RULES(Author::rule, 1),
        BUDGET(Author::budget, 1),
        PAUSE(Author::pause, 1),
        ALERTS(Author::alert, 2),
        SILENCE(Author::silence, 1),
        REBOOTS(Author::reboot, 1),
        LOST_NODES(Author::loseNode, 1),
        DRAINS(Author::drain, 2),
        GROUPS(Author::group, 1),
        LATE_PODS(Author::latePod, 1),
        MIRRORS(Author::mirror, 2),
        STEERING(Author::steer, 1),
        REPAIRS(Author::alert, 1);

        @SuppressWarnings("ImmutableEnumChecker") // A method reference has no state.
        private final Consumer<Author> move;

        private final int weight;

        Feature(Consumer<Author> move, int weight) {
            this.move = move;
            this.weight = weight;
        }
    }

    private final Random random;
    private final Performance performance;
    private final World world;
    private final List<Feature> features;
    private final Set<String> silent = new HashSet<>();
    private final Deque<Step.Call> unconfirmed = new ArrayDeque<>();
    /** By name, the pods that a cluster runs on these nodes, as its dump shows them. */
    private final Map<String, String> cluster = new TreeMap<>();

    private final int replicas;
    private int pods;
    private int drains;

    Author(int seed, Performance performance) {
        // Neighbouring seeds would begin with nearly the same numbers.
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.performance = performance;
        this.world = performance.world();
        this.features = Stream.of(Feature.values())
                .filter(feature -> chance(feature.weight > 1 ? 75 : 50))
                .flatMap(feature -> Collections.nCopies(feature.weight, feature).stream())
                .toList();
        this.replicas = random.nextInt(5, 10);
    }

    void tell() {
        populate();
        for (int tick = 0; tick < TICKS; tick++) {
            for (int moves = random.nextInt(4); moves > 0; moves--) {
                pick(features).ifPresent(feature -> feature.move.accept(this));
                if (chance(40)) {
                    play(Step.Time.SETTLE);
                }
            }
            if (!unconfirmed.isEmpty() && chance(60)) {
                play(new Step.Confirm(unconfirmed.remove()));
            }
            runPlatform();
            play(Step.Time.TICK);
        }
        play(new Step.Recovery());
    }

    private void populate() {
        for (int n = 0; n < NODES; n++) {
            play(post(
                    "/v1/nodes",
                    "{'name': 'n%d', 'bootId': 'first', 'labels': {'rack': 'r%d', 'pool': 'x'}, 'capacity': {'cpu': '%d'}%s}",
                    n,
                    n % 3,
                    PODS_PER_NODE,
                    features.contains(Feature.SILENCE) ? ", 'heartbeatTimeoutSeconds': 15" : ""));
        }
        sendHeartbeats();
        if (chance(50)) {
            play(post("/v1/namespaces/team/daemon-sets", "{'name': 'logs'}"));
        }
        IntStream.range(0, replicas)
                .forEach(n -> submit("web", chance(70) ? "'nodeName': 'n" + n / 3 + "'" : "'ready': true"));
        int batch = chance(40) ? NODES * PODS_PER_NODE - replicas : random.nextInt(3, 12);
        IntStream.range(0, batch)
                .forEach(n -> submit(
                        "batch",
                        "'priority': " + random.nextInt(2) + ", 'preemptionPolicy': 'Never', 'stopTimeoutSeconds': "
                                + oneOf(0, 0, 20)));
        if (features.contains(Feature.BUDGET)) {
            play(createBudget());
        }
        play(Step.Time.SETTLE);
    }

    /** What goes on by itself: replacements, readiness, stops, heartbeats, and the work on Drained nodes. */
    private void runPlatform() {
        for (SeenPod pod : world.pods().toList()) {
            if (pod.isBound() && !pod.isReady() && chance(50)) {
                play(patch(PODS + "/" + pod.name(), "'ready': true"));
            } else if (pod.isStopping() && chance(50)) {
                play(Calls.finish(pod.name()));
            } else if (pod.app().equals("test") && chance(60)) {
                play(Calls.finishTest(pod.name(), chance(70) ? 0 : 1));
            }
        }
        if (!cluster.isEmpty()) {
            playTheCluster();
        }
        for (long web = world.pods().filter(SeenPod::isWeb).count(); web < replicas && chance(70); web++) {
            submit("web", "'ready': false");
        }
        for (World.SeenDrain drain : world.drains()) {
            for (String node : features.contains(Feature.REPAIRS) && chance(30)
                    ? drain.in("drained", "failed")
                    : drain.in("drained")) {
                if (features.contains(Feature.REBOOTS) && chance(30)) {
                    play(reboot(node));
                } else if (chance(60)) {
                    play(Calls.complete(drain.name(), node, chance(15)));
                }
            }
        }
        sendHeartbeats();
    }

    private void sendHeartbeats() {
        if (features.contains(Feature.SILENCE)) {
            world.nodes().stream()
                    .filter(node -> !silent.contains(node))
                    .forEach(node -> play(Calls.heartbeat(node, chance(97))));
        }
    }

    private void hold() {
        String key = KEYS.get(random.nextInt(KEYS.size()));
        String holder = "h" + random.nextInt(2);
        String nodes = chance(30) ? "'all': true" : "'nodeNames': " + quoted(someNodes(40));
        if (chance(25)) {
            write(post("/v1/taint-changes", "{%s, 'remove': [{'key': '%s', 'holder': '%s'}]}", nodes, key, holder));
        } else {
            write(post(
                    "/v1/taint-changes",
                    "{%s, 'add': [{'key': '%s', 'effect': '%s', 'holder': '%s', 'startsAt': '%s', 'ttlSeconds': %s, 'respectBudgetsForSeconds': %s}]}",
                    nodes,
                    key,
                    chance(85) ? "NoExecute" : "NoSchedule",
                    holder,
                    Stage.timeAt(world.now() + oneOf(0, 0, 0, 10, 30)),
                    chance(30) ? null : oneOf(10, 20, 40, 60),
                    chance(25) ? null : oneOf(10, 30, 600)));
        }
    }

    private void rule() {
        if (world.rules().isEmpty()) {
            write(post(
                    "/v1/node-taint-rules", "{'name': 'marked', 'labelSelector': 'marked', 'taint': 'a:NoExecute'}"));
        } else if (chance(25)) {
            write(Calls.deleteRule("marked"));
        }
        write(patch("/v1/nodes/" + anyNode(), "'labels': {'marked': " + (chance(70) ? "'yes'" : null) + "}"));
    }

    private void budget() {
        if (!world.hasBudget()) {
            write(createBudget());
        } else {
            write(
                    chance(40)
                            ? Calls.deleteBudget()
                            : patch(BUDGETS + "/web", "'minAvailable': " + (replicas - random.nextInt(4))));
        }
    }

    private Step.Call createBudget() {
        return post(
                BUDGETS,
                "{'name': 'web', 'selector': {'matchLabels': {'app': 'web'}}, 'minAvailable': %d}",
                replicas - random.nextInt(3));
    }

    private void pause() {
        write(Calls.pause(!world.isPaused()));
    }

    private void alert() {
        String node = anyNode();
        play(post(
                "/v1/alerts?taint=" + ALERT_KEY + (chance(70) ? ":NoSchedule" : ":NoExecute"),
                "{'alerts': [{'status': '%s', 'fingerprint': '%s', 'labels': {'alertname': 'Broken', 'node': '%s'}}]}",
                chance(70) ? "firing" : "resolved",
                node,
                node));
    }

    private void silence() {
        silent.clear();
        silent.addAll(someNodes(oneOf(0, 20, 70, 100)));
    }

    private void reboot() {
        write(reboot(anyNode()));
    }

    /** Some come back with a taint that nobody takes off. */
    private Step.Call reboot(String node) {
        return post(
                "/v1/nodes",
                "{'name': '%s', 'bootId': 'boot-%d'%s}",
                node,
                random.nextInt(1000),
                chance(40) ? ", 'taints': ['starting:NoSchedule']" : "");
    }

    private void loseNode() {
        if (world.nodes().size() > NODES - 2) {
            write(delete("/v1/nodes/" + anyNode() + "?force=true"));
        }
    }

    private void drain() {
        if (drains == DRAINS.size() || (drains > 0 && chance(50))) {
            pick(world.drains())
                    .map(World.SeenDrain::name)
                    .ifPresent(name -> write(
                            switch (random.nextInt(4)) {
                                case 0 -> delete("/v1/drains/" + name);
                                case 1 -> Calls.changeDrain(name, "'forceAfterSeconds': " + oneOf(10, 30));
                                default -> Calls.changeDrain(name, "'paused': " + chance(40));
                            }));
            return;
        }
        String name = DRAINS.get(drains++);
        play(post(
                "/v1/drains",
                "{'name': '%s', 'key': '%s', 'nodeNames': %s, 'maxUnavailable': %d, 'maxFailed': %d, 'allowStranded': %s, 'completeOnReboot': %s%s%s%s%s}",
                name,
                name,
                quoted(someNodes(85)),
                oneOf(1, 1, 2, 3),
                random.nextInt(2),
                chance(50),
                chance(50),
                chance(50) ? "" : chance(70) ? ", 'domainLabel': 'rack'" : ", 'domainLabel': 'mistyped'",
                chance(25) ? ", 'timeoutSeconds': 30" : "",
                chance(15) ? ", 'windows': [{'cron': '*/2 * * * *', 'durationSeconds': 60}]" : "",
                furtherSettings()));
    }

    private String furtherSettings() {
        boolean steered = features.contains(Feature.STEERING);
        boolean repairs = features.contains(Feature.REPAIRS);
        return (steered && chance(50) ? ", 'letFinishSeconds': " + oneOf(10, 30) : "")
                + (steered && chance(50) ? ", 'soakSeconds': " + oneOf(10, 30) : "")
                + (repairs && chance(70)
                        ? ", 'trigger': {'keys': ['%s']}, 'maxRepairs': {'count': 1, 'withinSeconds': 40}"
                                .formatted(ALERT_KEY)
                        : "")
                + (repairs && chance(70)
                        ? ", 'verify': {'namespace': 'team', 'timeoutSeconds': 30, 'template': {'labels': {'app': 'test'}}}"
                        : "");
    }

    private void steer() {
        pick(world.drains())
                .ifPresent(drain -> play(
                        chance(50)
                                ? post("/v1/drains/" + drain.name() + "/nodes/" + anyNode() + "/skip", "")
                                : Calls.pauseByAlert(drain.name(), chance(50))));
    }

    private void group() {
        int size = random.nextInt(2, 5);
        boolean urgent = chance(60);
        String fields = "'group': 'g%d', 'groupSize': %d, %s"
                .formatted(pods, size, urgent ? "'priority': 9" : "'priority': 9, 'preemptionPolicy': 'Never'");
        if (chance(50)) {
            IntStream.range(0, size).forEach(member -> submit("train", fields));
        } else {
            play(post(
                    "/v1/batches",
                    "{'pods': %s}",
                    IntStream.range(0, size)
                            .mapToObj(member -> pod("train", fields))
                            .toList()));
        }
    }

    /** A platform reports a pod that it has put on a node by itself. */
    private void latePod() {
        List<String> drained = world.drains().stream()
                .flatMap(drain -> drain.in("drained").stream())
                .toList();
        submit("batch", "'nodeName': '" + pick(drained).orElseGet(this::anyNode) + "'");
    }

    private void mirror() {
        String app = chance(60) ? "web" : "copy";
        String name = app + "-" + pods++;
        cluster.put(
                name,
                ("{'kind': 'Pod', 'metadata': {'name': '%s', 'uid': '%s', 'labels': {'app': '%s'}}, 'status': {'phase': 'Running'},"
                                + " 'spec': {'nodeName': '%s', 'containers': [{'name': 'c'}], 'tolerations': [%s]}}")
                        .formatted(
                                name, new UUID(random.nextLong(), random.nextLong()), app, anyNode(), tolerations()));
        play(Calls.importPods(cluster.values()));
    }

    /** It takes its time to end the pods that are its to end, and they take theirs to stop. */
    private void playTheCluster() {
        cluster.keySet()
                .removeIf(name -> world.pod(name) == null || (world.pod(name).isStopping() && chance(60)));
        cluster.replaceAll((name, pod) -> world.pod(name).isHandedOver() && chance(60)
                ? pod.replace(
                        "'metadata': {", "'metadata': {'deletionTimestamp': '" + Stage.timeAt(world.now()) + "', ")
                : pod);
        play(Calls.importPods(cluster.values()));
    }

    private void submit(String app, String fields) {
        play(new Step.Call("POST", PODS, pod(app, fields)));
    }

    /** Its uid is given, because the evictor breaks ties by it. */
    private String pod(String app, String fields) {
        String tolerations = tolerations();
        return "{'namespace': 'team', 'name': '%s-%d', 'uid': '%s', 'labels': {'app': '%s'}, 'requests': {'cpu': '1'}, %s, 'tolerations': [%s]}"
                .formatted(app, pods++, new UUID(random.nextLong(), random.nextLong()), app, fields, tolerations);
    }

    private String tolerations() {
        return Stream.of(KEYS, DRAINS, List.of("node.kubernetes.io/unreachable", "node.kubernetes.io/not-ready"))
                .flatMap(List::stream)
                .filter(key -> chance(KEYS.contains(key) ? 70 : 35))
                .map(key -> "{'key': '%s', 'operator': 'Exists', 'effect': 'NoExecute', 'tolerationSeconds': %s}"
                        .formatted(key, chance(15) ? null : oneOf(0, 10, 20, 50)))
                .collect(Collectors.joining(", "));
    }

    /** A write that can evict: unguarded, confirmed at once, or confirmed after other things have happened. */
    private void write(Step.Call call) {
        if (chance(45)) {
            play(call);
            return;
        }
        play(new Step.Preview(call));
        if (chance(70)) {
            play(new Step.Confirm(call));
        } else {
            unconfirmed.add(call);
        }
    }

    private void play(Step step) {
        performance.play(step);
    }

    private String anyNode() {
        return pick(world.nodes()).orElseThrow();
    }

    private List<String> someNodes(int percent) {
        return world.nodes().stream().filter(node -> chance(percent)).toList();
    }

    private static String quoted(List<String> names) {
        return names.stream().map(name -> "'" + name + "'").toList().toString();
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private int oneOf(int... values) {
        return values[random.nextInt(values.length)];
    }

    private <T> Optional<T> pick(List<T> items) {
        return items.isEmpty() ? Optional.empty() : Optional.of(items.get(random.nextInt(items.size())));
    }
}
