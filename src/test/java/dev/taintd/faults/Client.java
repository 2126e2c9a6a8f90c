package dev.taintd.faults;

import dev.taintd.support.Api;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One caller, who creates and finishes pods and adds and removes taints on one replica, and reads them back on any. */
final class Client {

    /** Few and small, so that the clients compete for room. */
    static final int NODES = 12;

    static final int NODE_CPU = 6;

    private static final String PODS = "/v1/namespaces/load/pods";
    private static final int MAX_LIVE_PODS = 10;

    /** Short, so that a frozen replica does not hold up the other replicas' clients. */
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(1);

    private final String name;
    private final Random random;
    private final Api home;
    private final List<Api> replicas;
    private final Journal journal;
    private final Deque<String> pods = new ArrayDeque<>();
    private int created;
    private String taintedNode;

    Client(String name, long seed, Api home, List<Api> replicas, Journal journal) {
        this.name = name;
        this.random = new Random(seed);
        this.home = home;
        this.replicas = replicas;
        this.journal = journal;
    }

    void step() {
        if (random.nextInt(12) == 0) {
            toggleTaint();
        } else if (pods.size() > 1 && random.nextInt(10) == 0) {
            sendBatch();
        } else if (pods.size() < MAX_LIVE_PODS) {
            createPod();
        } else {
            String pod = PODS + "/" + pods.remove();
            write("POST", pod + "/finish", null, pod);
        }
    }

    private void createPod() {
        Map<String, Object> pod = newPod();
        if (write("POST", PODS, pod, PODS + "/" + pod.get("name"))) {
            pods.add((String) pod.get("name"));
        }
    }

    /** Two pods end and two begin. An entry gives only a version, which the feed must have. */
    private void sendBatch() {
        Map<String, Object> batch = Map.of(
                "finishes",
                        Stream.generate(pods::remove)
                                .limit(2)
                                .map(pod -> Map.of("namespace", "load", "name", pod))
                                .toList(),
                "pods", List.of(newPod(), newPod()));
        call(home, "POST", "/v1/batches", batch).ifPresent(reply -> {
            for (String list : List.of("finishes", "pods")) {
                for (JsonNode entry : reply.ok().path(list)) {
                    int status = entry.path("status").asInt();
                    if (status < 300) {
                        journal.answered(new State.Notice(
                                entry.path("name").asString(),
                                entry.path("version").asString()));
                    } else if (status != 429 && status != 503) {
                        journal.surprise(entry.toString());
                    }
                    if (status == 201) {
                        pods.add(entry.path("name").asString());
                    }
                }
            }
        });
    }

    private Map<String, Object> newPod() {
        Map<String, Object> toleration = Map.of(
                "operator", "Exists", "effect", "NoExecute", "tolerationSeconds", Math.max(0, random.nextInt(4) - 1));
        return Map.of(
                "namespace",
                "load",
                "name",
                name + "-" + ++created,
                "requests",
                Map.of("cpu", Integer.toString(1 + random.nextInt(2))),
                "tolerations",
                List.of(toleration));
    }

    /** Each client has a key of its own, and goes on removing it until that is answered. */
    private void toggleTaint() {
        if (taintedNode == null) {
            taintedNode = "/v1/nodes/node-" + random.nextInt(NODES);
            write("POST", taintedNode + "/taints", Map.of("key", name, "effect", "NoExecute"), taintedNode);
        } else if (write("DELETE", taintedNode + "/taints?key=" + name, null, taintedNode)) {
            taintedNode = null;
        }
    }

    private boolean write(String method, String path, Object body, String resource) {
        Api.Reply reply = call(home, method, path, body).orElse(null);
        if (reply == null) {
            return false;
        }
        if (reply.status() >= 300) {
            journal.surprise(reply.toString());
            return false;
        }
        State written = State.of(reply.json());
        journal.answered(written);
        if (random.nextInt(4) == 0) {
            Api any = replicas.get(random.nextInt(replicas.size())).withTimeout(READ_TIMEOUT);
            call(any, "GET", resource, null).ifPresent(read -> readBack(written, read));
        }
        return true;
    }

    private void readBack(State written, Api.Reply read) {
        switch (read.status()) {
            case 200 -> journal.readBack(written, State.of(read.json()));
            case 404 -> journal.readBack(written, null);
            default -> journal.surprise(read.toString());
        }
    }

    /** Empty for what a fault excuses: no answer, or one that says to come back later. */
    private Optional<Api.Reply> call(Api replica, String method, String path, Object body) {
        try {
            Api.Reply reply = replica.call(method, path, body);
            if (!Journal.saysRetry(reply)) {
                return Optional.of(reply);
            }
        } catch (UncheckedIOException noAnswer) {
            // Counted below.
        }
        journal.failed();
        Journal.backOff();
        return Optional.empty();
    }
}
