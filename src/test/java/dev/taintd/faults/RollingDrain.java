package dev.taintd.faults;

import dev.taintd.support.Api;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import tools.jackson.databind.JsonNode;

/** A drain of nodes beside the clients' own, whose replica is killed at a random step. */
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
                                true))
                .ok();

        int killAfter = random.nextInt(NODES);
        completeUntil(survivor, name, drain -> drain.at("/counts/done").asInt() >= killAfter);
        victim.jar().kill();
        completeUntil(survivor, name, drain -> drain.path("phase").asString().equals("Done"));
        victim.jar().start();
    }

    private static void completeUntil(Api api, String name, Predicate<JsonNode> reached) {
        String path = "/v1/drains/" + name;
        Awaitility.await("the drain to go on").atMost(Load.PATIENCE).until(() -> {
            api.get(path + "/nodes?state=Drained")
                    .json()
                    .path("items")
                    .forEach(node ->
                            api.post(path + "/nodes/" + node.path("name").asString() + "/complete"));
            return reached.test(api.get(path).ok());
        });
    }
}
