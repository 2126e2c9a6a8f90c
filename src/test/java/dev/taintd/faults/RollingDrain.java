package dev.taintd.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;

/** Repairs nodes beside the clients' own, each with a test, and kills a replica at a random step. */
record RollingDrain(Deployment deployment, Random random) {

    static final int MAX_UNAVAILABLE = 3;

    private static final int NODES = 12;

    void killDuringDrain(Deployment.Replica victim) {
        Api survivor = deployment.replicas().stream()
                .filter(replica -> !replica.equals(victim))
                .findFirst()
                .orElseThrow()
                .jar()
                .api();
        String name = "drain-" + UUID.randomUUID().toString().substring(0, 8);
        for (int n = 0; n < NODES; n++) {
            survivor.post(
                            "/v1/nodes",
                            Map.of(
                                    "name",
                                    name + "-" + n,
                                    "labels",
                                    Map.of("drain", name),
                                    "capacity",
                                    Map.of("cpu", "0")))
                    .ok();
            survivor.post(
                            "/v1/namespaces/drained/pods",
                            Map.of(
                                    "name",
                                    name + "-pod-" + n,
                                    "nodeName",
                                    name + "-" + n,
                                    "nodeSelector",
                                    Map.of("drain", name),
                                    "tolerations",
                                    List.of(Map.of(
                                            "operator", "Exists", "effect", "NoExecute", "tolerationSeconds", 1))))
                    .ok();
        }
        victim.jar()
                .api()
                .post(
                        "/v1/drains",
                        Map.of(
                                "name",
                                name,
                                "labelSelector",
                                "drain=" + name,
                                "maxUnavailable",
                                MAX_UNAVAILABLE,
                                "allowStranded",
                                true,
                                "trigger",
                                Map.of("keys", List.of("broken")),
                                "verify",
                                Map.of("namespace", name, "template", Map.of())))
                .ok();
        victim.jar()
                .api()
                .post(
                        "/v1/taint-changes",
                        Map.of("labelSelector", "drain=" + name, "add", List.of("broken:PreferNoSchedule")))
                .ok();
        int killAfter = random.nextInt(NODES);
        // The victim takes the steps up to its death, so that one of them may be cut off.
        repairUntil(victim.jar().api(), name, killAfter);
        victim.jar().kill();
        repairUntil(survivor, name, NODES);
        assertThat(survivor.get("/v1/namespaces/" + name + "/pods").ok().path("items"))
                .as("one test for each node, and each has passed")
                .map(pod -> pod.path("nodeName").asString() + " " + pod.path("exitCode"))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, NODES)
                        .mapToObj(n -> name + "-" + n + " 0")
                        .toList());
        assertThat(survivor.get("/v1/drains/" + name + "/nodes").ok().path("items"))
                .as("each repair is counted once")
                .allMatch(node -> node.path("repairedAt").size() == 1);
        victim.jar().start();
    }

    private static void repairUntil(Api api, String name, int done) {
        String path = "/v1/drains/" + name;
        String tests = "/v1/namespaces/" + name + "/pods";
        Awaitility.await("the drain to go on").atMost(Load.PATIENCE).until(() -> {
            api.get(path + "/nodes?state=Drained")
                    .json()
                    .path("items")
                    .forEach(node ->
                            api.post(path + "/nodes/" + node.path("name").asString() + "/complete"));
            api.get(tests + "?phase=Bound")
                    .json()
                    .path("items")
                    .forEach(pod ->
                            api.post(tests + "/" + pod.path("name").asString() + "/finish", Map.of("exitCode", 0)));
            return api.get(path).ok().at("/counts/done").asInt() >= done;
        });
    }
}
