package dev.taintd.faults;

import static org.awaitility.Awaitility.await;

import dev.taintd.support.Api;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Nodes with more pods than one turn takes, beside the clients' own. They have no cpu, so no client's pod lands there. */
record LargePool(Deployment deployment) {
    private static final int NODES = 150;
    private static final int PODS = 1500;
    private static final int GRACE_SECONDS = 4;
    private static final Map<String, Object> ADD =
            Map.of("labelSelector", "pool=large", "add", List.of("large:NoExecute"));
    private static final Map<String, Object> LIFT =
            Map.of("labelSelector", "pool=large", "remove", List.of(Map.of("key", "large")));

    /** The other replicas have to bring the pods in step, and evict them. */
    void killDuringChange(Deployment.Replica victim) {
        Api survivor = fill(victim);
        CompletableFuture<Api.Reply> lost = startChange(victim.jar().api(), ADD);
        victim.jar().kill();
        await().until(lost::isDone);
        awaitEmptied(survivor);
        victim.jar().start();
    }

    /** The lift overtakes the taint, and the taint its lift: each pod must get its whole grace from the last one. */
    void overtakeChange(Deployment.Replica first) {
        Api second = fill(first);
        CompletableFuture<Api.Reply> taint = startChange(first.jar().api(), ADD);
        CompletableFuture<Api.Reply> lift = Crowd.inBackground(() -> second.post("/v1/taint-changes", LIFT));
        await().atMost(Load.PATIENCE)
                .pollInterval(Duration.ofMillis(5))
                .until(() -> second.get("/v1/nodes/large-0").ok().path("taints").isEmpty());
        first.jar().api().post("/v1/taint-changes", ADD).ok();
        taint.join().ok();
        lift.join().ok();
        awaitEmptied(second);
    }

    /** Gives another replica than this one. */
    private Api fill(Deployment.Replica busy) {
        Api api = deployment.replicas().stream()
                .filter(replica -> !replica.equals(busy))
                .findFirst()
                .orElseThrow()
                .jar()
                .api();
        String round = UUID.randomUUID().toString().substring(0, 8);
        Stream<String> nodes = IntStream.range(0, NODES).mapToObj("""
                {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "large-%d", "labels": {"pool": "large"}}, "status": {"capacity": {"cpu": "0"}}}"""::formatted);
        Stream<String> pods = IntStream.range(0, PODS).mapToObj(n -> """
                {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "large-%s-%d", "namespace": "large"}, "spec": {"nodeName": "large-%d",
                 "tolerations": [{"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": %d}]}}""".formatted(round, n, n % NODES, GRACE_SECONDS));
        api.post(
                        "/v1/manifests",
                        Stream.concat(nodes, pods)
                                .collect(Collectors.joining(
                                        ",", "{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": [", "]}")))
                .ok();
        return api;
    }

    /** Returns once the nodes are committed and their pods are not yet in step. */
    private CompletableFuture<Api.Reply> startChange(Api api, Map<String, Object> change) {
        CompletableFuture<Api.Reply> answer = Crowd.inBackground(() -> api.post("/v1/taint-changes", change));
        try (Connection database = deployment.postgres().direct().connect();
                Statement statement = database.createStatement()) {
            await("the change to leave a backlog")
                    .atMost(Load.PATIENCE)
                    .pollInterval(Duration.ofMillis(5))
                    .until(() -> {
                        try (ResultSet rows = statement.executeQuery("select from backlog limit 1")) {
                            return rows.next();
                        }
                    });
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return answer;
    }

    private static void awaitEmptied(Api api) {
        await("the large pool to be emptied")
                .atMost(Load.PATIENCE)
                .until(() -> api.get("/v1/namespaces/large/pods?phase=Bound&limit=1")
                        .ok()
                        .path("items")
                        .isEmpty());
        api.post("/v1/taint-changes", LIFT).ok();
    }
}
