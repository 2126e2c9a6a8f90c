package dev.taintd.kubernetes.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.NeedsPrograms;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@NeedsPrograms
class KubectlTest extends DoorScenario {

    private static final String NODE = """
            apiVersion: v1
            kind: Node
            metadata: {name: $ID, labels: {test: $ID}}
            spec:
              providerID: rack://4
              unschedulable: false
              taints: [{key: z, effect: PreferNoSchedule}, {key: a, value: b, effect: PreferNoSchedule}]
            status: {capacity: {cpu: 4, memory: 8Gi}}
            """;

    private static final String POD = """
            apiVersion: v1
            kind: Pod
            metadata: {name: web, labels: {app: web}}
            spec:
              nodeName: $ID
              tolerations: [{key: down, effect: NoExecute, tolerationSeconds: 3600}]
              containers:
              - {name: app, image: "app:1", env: [{name: A, value: a}, {name: B, value: b}], resources: {requests: {cpu: 500m}}}
              - {name: proxy, image: "proxy:1", ports: [{containerPort: 80}]}
            """;

    private static final String DAEMON_SET = """
            apiVersion: apps/v1
            kind: DaemonSet
            metadata: {name: agent}
            spec:
              selector: {matchLabels: {app: agent}}
              template:
                metadata: {labels: {app: agent}}
                spec:
                  nodeSelector: {test: $ID}
                  containers: [{name: agent, image: "agent:1"}]
            """;

    private static final String NAMESPACE = "{apiVersion: v1, kind: Namespace, metadata: {name: $ID}}";

    @Test
    void applyingTwiceChangesNothing() {
        String[] all =
                Stream.of(NAMESPACE, NODE, POD, DAEMON_SET).map(this::fill).toArray(String[]::new);
        assertThat(kubectl.ok("apply -f -", all).lines()).hasSize(4).allMatch(line -> line.endsWith(" created"));

        Kubectl.Run again = kubectl.run("apply -f -", all);
        assertThat(again.out().lines()).hasSize(4).allMatch(line -> line.endsWith(" unchanged"));
        assertThat(again.err()).isEmpty();

        assertThat(kubectl.ok("get pod web -o jsonpath={.spec.tolerations[*].key}"))
                .contains("down", "node.kubernetes.io/not-ready");
        assertThat(api.get(nativePods + "/web").ok().at("/requests/cpu").asString())
                .isIn("500m", "0.5");
    }

    @Test
    void anAppliedChangeIsMerged() {
        kubectl.ok("apply -f -", fill(NODE), fill(POD));
        String[] changed = {
            fill(NODE).replace("cpu: 4", "cpu: 8").replace("[{key: z,", "[{key: new, effect: NoSchedule}, {key: z,"),
            fill(POD)
                    .replace("app:1", "app:2")
                    .replace("{name: A, value: a}, ", "")
                    .replace("3600", "60")
        };

        assertThat(kubectl.ok("apply -f -", changed).lines()).allMatch(line -> line.endsWith(" configured"));
        assertThat(kubectl.ok("apply -f -", changed).lines()).allMatch(line -> line.endsWith(" unchanged"));

        JsonNode containers = api.get(pods + "/web").ok().at("/spec/containers");
        assertThat(texts(containers, "/image")).containsExactly("app:2", "proxy:1");
        assertThat(texts(containers.at("/0/env"), "/name")).containsExactly("B");
        assertThat(api.get(nativePods + "/web")
                        .ok()
                        .at("/tolerations/0/tolerationSeconds")
                        .asInt())
                .isEqualTo(60);
        assertThat(api.get(nativeNode).ok().at("/capacity/cpu").asString()).isEqualTo("8");
    }

    @Test
    void whatWasReadCanBeAppliedAsAList() {
        registerNode();
        submit(
                "{'name': 'native', 'nodeName': '$ID', 'requests': {'cpu': '2'}, 'group': 'g', 'stopTimeoutSeconds': 9}");

        kubectl.ok("apply -f -", kubectl.ok("get pods -o yaml"));

        JsonNode pod = api.get(nativePods + "/native").ok();
        assertThat(pod.path("group").asString()).isEqualTo("g");
        assertThat(pod.path("stopTimeoutSeconds").asInt()).isEqualTo(9);
    }

    @Test
    void getAndDescribeShowWhatHappens() {
        kubectl.ok("create -f -", fill(NODE), fill(POD), fill(DAEMON_SET));
        kubectl.ok(fill("taint node $ID down:NoExecute"));

        assertThat(kubectl.ok("get pod web -o wide"))
                .containsPattern("TIME LEFT +HELD BY\\nweb +2/2 +Running .* " + id + " +(60|59)m +<none>$");
        assertThat(kubectl.ok("get all --show-labels")).contains("pod/web", "app=web", "daemonset.apps/agent");
        assertThat(kubectl.ok(fill("describe node $ID")))
                .contains("down:NoExecute", "rack://4", "500m (12%)", "anonymous added down:NoExecute");
        assertThat(kubectl.ok("describe pod web")).contains("proxy:1", "Marking for deletion");
        assertThat(kubectl.ok("describe daemonset agent")).contains("agent:1");
        assertThat(kubectl.ok(fill("describe namespace $ID"))).contains("Active");
        assertThat(kubectl.ok("get events --sort-by=.lastTimestamp")).contains("Scheduled", "pod/web");
        assertThat(kubectl.ok("explain node.spec.taints")).contains("timeAdded");
        assertThat(kubectl.ok("version")).contains("Server Version: v1.34");
    }

    @Test
    void labelsAnnotationsAndPatchesKeepWhatOnlyTheNativeApiKnows() {
        api.post(
                        "/v1/nodes",
                        json(
                                "{'name': '$ID', 'heartbeatTimeoutSeconds': 900, 'capacity': {'cpu': '2'}, 'devices': [{'name': 'g', 'driver': 'd', 'taints': ['hot:NoSchedule']}]}"))
                .ok();
        ObjectNode before = (ObjectNode) api.get(nativeNode).ok();

        kubectl.ok(fill("label node $ID zone=west old=x"));
        kubectl.ok(fill("annotate node $ID note=hello"));
        kubectl.ok(json("patch node $ID -p {'metadata':{'labels':{'old':null}}}"));
        kubectl.ok(
                json("patch node $ID --type=json -p [{'op':'replace','path':'/metadata/labels/zone','value':'east'}]"));

        ObjectNode after = (ObjectNode) api.get(nativeNode).ok();
        assertThat(after.path("labels").toString()).isEqualTo(json("{'zone':'east'}"));
        assertThat(after.at("/annotations/note").asString()).isEqualTo("hello");
        List<String> edited = List.of("labels", "annotations", "version");
        assertThat(after.remove(edited)).isEqualTo(before.remove(edited));
    }

    @Test
    void refusalsReadWell() {
        registerNode();
        kubectl.ok("create -f -", fill(POD));

        assertThat(kubectl.refused("get pod none")).isEqualTo("Error from server (NotFound): pods \"none\" not found");
        assertThat(kubectl.refused("create -f -", fill(POD)))
                .contains("(AlreadyExists)", "pods \"web\" already exists");
        assertThat(kubectl.refused("apply --server-side -f -", fill(POD))).containsIgnoringCase("server-side apply");
        String other = fill(POD).replace("name: web", "name: other");
        assertThat(kubectl.refused("create -f -", other.replace("tolerations:", "tolerationz:")))
                .contains("spec.tolerationz: unknown field", "the nearest known one is \"tolerations\"");
        assertThat(kubectl.refused("create -f -", other.replace("NoExecute", "NoSchedule")))
                .startsWith("The Pod \"other\" is invalid: spec.tolerations[0].effect:");
        assertThat(kubectl.refused(
                        "create --validate=false -f -", other.replace("tolerationSeconds", "tolerationsSeconds")))
                .contains("tolerationsSeconds");
        assertThat(kubectl.refused("create -f -", other.replace("containerPort: 80", "containerPort: http")))
                .contains("spec.containers[1].ports[0].containerPort");
    }

    @Test
    void aNamespaceKeepsItsPolicyAndTakesItsContentsWithIt() {
        kubectl.ok(fill("create namespace $ID --save-config"));
        api.patch("/v1/namespaces/" + id, json("{'defaultTolerations': [{'key': 'spot', 'operator': 'Exists'}]}"))
                .ok();
        kubectl.ok(fill("label namespace $ID team=a"));
        assertThat(api.get("/v1/namespaces/" + id)
                        .ok()
                        .at("/defaultTolerations/0/key")
                        .asString())
                .isEqualTo("spot");
        kubectl.ok("create -f -", fill(NODE), fill(POD), fill(DAEMON_SET));
        assertThat(kubectl.ok("get namespaces")).contains("default", id);

        kubectl.ok(fill("delete namespace $ID --dry-run=server"));
        assertThat(kubectl.ok("get all -o name")).contains("pod/web", "daemonset.apps/agent");
        kubectl.ok(fill("delete namespace $ID"));

        assertThat(kubectl.ok("get all -o name")).isEmpty();
        api.get("/api/v1/namespaces/" + id).expect(404);
    }

    @Test
    void drainStopsAtABudgetAndLeavesDaemons() {
        kubectl.ok("create -f -", fill(NODE), fill(POD), fill(DAEMON_SET));
        submit("{'name': 'done', 'nodeName': '$ID'}");
        api.post(nativePods + "/done/finish").ok();
        String budgets = "/v1/namespaces/" + id + "/disruption-budgets";
        api.post(budgets, json("{'name': 'keep-web', 'selector': {'matchLabels': {'app': 'web'}}, 'minAvailable': 1}"))
                .ok();
        await().until(() -> api.get(pods + "?labelSelector=app%3Dagent&fieldSelector=status.phase%3DRunning")
                        .ok()
                        .path("items")
                        .size()
                == 1);

        Process drain = kubectl.start(fill("drain $ID --force --ignore-daemonsets"));
        try {
            assertThat(drain.errorReader()
                            .lines()
                            .filter(line -> line.contains("disruption budget"))
                            .findFirst()
                            .orElseThrow())
                    .contains("keep-web");
        } finally {
            drain.destroy();
        }
        assertThat(api.get(nativePods + "/web").ok().path("phase").asString()).isEqualTo("Bound");

        api.delete(budgets + "/keep-web").ok();
        kubectl.ok(fill("drain $ID --force --ignore-daemonsets"));

        assertThat(kubectl.ok("get pods -o name")).startsWith("pod/agent-").hasLineCount(1);
        assertThat(api.get(nativePods + "/web").ok().at("/disruption/reason").asString())
                .isEqualTo("EvictionByEvictionAPI");
    }

    @Test
    void drainCanDeleteInstead() {
        kubectl.ok("create -f -", fill(NODE), fill(POD));

        kubectl.ok(fill("drain $ID --force --disable-eviction"));
        api.get(nativePods + "/web").expect(404);

        kubectl.ok(fill("delete node $ID"));
        api.get(nativeNode).expect(404);
    }

    @Test
    void aWatchedPodTerminatesAndGoes() throws IOException {
        registerNode();
        submit("{'name': 'job', 'nodeName': '$ID', 'stopTimeoutSeconds': 600}");

        Process watch = kubectl.start("get pods -w --no-headers --output-watch-events");
        try {
            assertThat(watch.inputReader().readLine()).containsPattern("ADDED +job +1/1 +Running");
            api.post(nativePods + "/job/eviction").ok();
            assertThat(watch.inputReader().readLine()).containsPattern("MODIFIED +job +0/1 +Terminating");
            api.post(nativePods + "/job/finish").ok();
            assertThat(watch.inputReader().readLine()).containsPattern("DELETED +job");
        } finally {
            watch.destroy();
        }
    }
}
