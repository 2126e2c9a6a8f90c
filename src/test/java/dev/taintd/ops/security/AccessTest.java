package dev.taintd.ops.security;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.support.Api;
import dev.taintd.support.Api.Reply;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.JsonNode;

/** The role table, end to end. Its rows are in roles.csv. */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = "taintd.webhooks.allowed-hosts=127.0.0.1")
@DirtiesContext
class AccessTest {

    private record Account(String name, String role, Map<String, String> limits) {}

    private static final List<Account> ACCOUNTS = List.of(
            new Account("root", "operator", Map.of()),
            new Account("audit", "viewer", Map.of()),
            new Account("ci", "platform", Map.of("namespaces", "builds")),
            new Account("bot", "tainter", Map.of("taint-keys", "ecc", "namespaces", "builds")),
            new Account("agent", "node", Map.of()),
            new Account("lead", "operator", Map.of("namespaces", "builds")),
            new Account("keyed", "operator", Map.of("taint-keys", "ecc")),
            new Account("pool", "operator", Map.of("nodes", "pool=ci")),
            new Account("scaler", "platform,node", Map.of("nodes", "pool=ci")));

    private static final Map<String, String> GROUPS = Map.of(
            "all", "root audit ci bot agent lead keyed pool scaler",
            "readers", "root audit ci bot lead keyed pool scaler",
            "operators", "root lead keyed pool");

    @AutoClose
    private static final MockIssuer ISSUER = new MockIssuer();

    private static Api nobody;

    @LocalServerPort
    private int port;

    @DynamicPropertySource
    static void settings(DynamicPropertyRegistry registry) {
        TestDatabase.create().register(registry);
        registry.add("taintd.auth.oidc.issuer", ISSUER::url);
        for (int i = 0; i < ACCOUNTS.size(); i++) {
            Account account = ACCOUNTS.get(i);
            String prefix = "taintd.auth.tokens[" + i + "].";
            registry.add(prefix + "name", account::name);
            registry.add(prefix + "role", account::role);
            registry.add(prefix + "token", () -> token(account.name()));
            account.limits().forEach((limit, value) -> registry.add(prefix + limit, () -> value));
        }
    }

    @BeforeAll
    static void createFleet(@LocalServerPort int port) {
        nobody = Api.onPort(port);
        Api root = as("root");
        for (String node : List.of("agent", "other")) {
            root.post("/v1/nodes", """
                    {"name": "%s", "heartbeatTimeoutSeconds": 3600, "taints": ["quarantine:PreferNoSchedule"],
                     "devices": [{"name": "gpu", "driver": "example.com"}]}""".formatted(node)).ok();
            root.post("/v1/nodes/" + node + "/heartbeat", "{}").ok();
        }
        drain(root, "own", "agent", Map.of("nodeNames", List.of("agent")));
        for (Map.Entry<String, String> pod :
                Map.of("builds", "shared", "payroll", "private").entrySet()) {
            root.post("/v1/namespaces", Map.of("name", pod.getKey(), "maxPriority", 100))
                    .ok();
            String namespace = "/v1/namespaces/" + pod.getKey();
            root.post(namespace + "/jobs", Map.of("name", "kept", "suspend", true))
                    .ok();
            root.post(
                            namespace + "/daemon-sets",
                            Map.of("name", "kept", "template", Map.of("nodeSelector", Map.of("no", "node"))))
                    .ok();
            root.post(namespace + "/disruption-budgets", Map.of("name", "kept", "minAvailable", 1))
                    .ok();
            root.post("/v1/namespaces/" + pod.getKey() + "/pods", """
                    {"name": "%s", "nodeName": "agent", "tolerations":
                      [{"key": "slow", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 3600}]}""".formatted(pod.getValue()))
                    .ok();
        }
        root.post("/v1/nodes/agent/taints", Map.of("key", "slow", "effect", "NoExecute"))
                .ok();
        root.post("/v1/nodes", Map.of("name", "runner", "labels", Map.of("pool", "ci")))
                .ok();
        drain(root, "kept", "runner", Map.of("labelSelector", "pool=ci", "key", "ecc"));
        root.post(
                        "/v1/drains",
                        Map.of(
                                "name",
                                "skipped",
                                "nodeNames",
                                List.of("agent", "runner"),
                                "key",
                                "ecc",
                                "paused",
                                true))
                .ok();
        Stream.of("agent", "runner")
                .forEach(node ->
                        root.post("/v1/drains/skipped/nodes/" + node + "/skip").ok());
        root.patch("/v1/nodes/agent", Map.of("labels", Map.of("rack", "bad"))).ok();
        root.post(
                        "/v1/node-taint-rules",
                        Map.of("name", "bad-rack", "labelSelector", "rack=bad", "taint", "rack:NoSchedule"))
                .ok();
        root.post(
                        "/v1/node-taint-rules",
                        Map.of("name", "kept", "labelSelector", "pool=ci,a=b", "taint", "ecc:NoSchedule"))
                .ok();
        root.post("/v1/device-taint-rules", Map.of("name", "kept", "taint", "ecc:NoSchedule"))
                .ok();
        root.post("/v1/runtime-classes", Map.of("name", "kept")).ok();
        root.post("/v1/priority-classes", Map.of("name", "kept", "value", 1)).ok();
        root.post(
                        "/v1/webhooks",
                        Map.of(
                                "name",
                                "kept",
                                "url",
                                "http://127.0.0.1/",
                                "types",
                                List.of("dev.taintd.webhook.deleted")))
                .ok();
    }

    /** To its end, so that completing the node again is allowed and its taints are gone. */
    private static void drain(Api root, String name, String node, Map<String, Object> terms) {
        Map<String, Object> body = new HashMap<>(terms);
        body.put("name", name);
        root.post("/v1/drains", body).ok();
        Awaitility.await()
                .until(() -> root.post("/v1/drains/" + name + "/nodes/" + node + "/complete")
                                .status()
                        == 200);
    }

    /** Writes are dry runs, so that every caller meets the same fleet. */
    @ParameterizedTest(name = "{0}: {1} {2}")
    @CsvFileSource(resources = "roles.csv", delimiter = '|', quoteCharacter = '`')
    void eachRoleKeepsToItsPart(String allowed, String method, String path, String body) {
        boolean writes = !method.equals("GET") && !path.contains("evaluations");
        String dryRun = path.startsWith("/api") ? "dryRun=All" : "dryRun=true";
        String target = writes ? path + (path.contains("?") ? "&" : "?") + dryRun : path;

        assertThat(nobody.call(method, target, body).status()).isEqualTo(401);
        for (Account account : ACCOUNTS) {
            Reply reply = as(account.name()).call(method, target, body);
            if (Stream.of(allowed.split(" "))
                    .flatMap(name -> Stream.of(GROUPS.getOrDefault(name, name).split(" ")))
                    .anyMatch(account.name()::equals)) {
                assertThat(reply.status()).as("%s: %s", account.name(), reply).isBetween(200, 299);
            } else {
                assertThat(reply.status()).as("%s: %s", account.name(), reply).isEqualTo(403);
            }
        }
    }

    /** So that a route which is added later cannot forget to ask. */
    @Test
    void theTableHasEveryRouteOfBothDoors(
            @Autowired @Qualifier("requestMappingHandlerMapping") RequestMappingHandlerMapping mappings)
            throws IOException {
        List<String> rows = Files.readAllLines(Path.of("src/test/resources/dev/taintd/ops/security/roles.csv")).stream()
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(line -> line.split("\\s*\\|\\s*|\\?", -1))
                .map(cells -> cells[1] + " " + cells[2])
                .toList();
        Stream<String> declared = mappings.getHandlerMethods().keySet().stream()
                .flatMap(route -> route.getMethodsCondition().getMethods().stream()
                        .flatMap(method -> route.getPatternValues().stream().map(path -> method + " " + path)))
                .filter(route -> !route.endsWith("/") && !route.matches("GET /(v3|swagger).*"));

        assertThat(Stream.concat(declared, Stream.of(ApiResource.values()).flatMap(AccessTest::routesOf)))
                .hasSizeGreaterThan(100)
                .filteredOn(route -> rows.stream().noneMatch(row -> row.matches(route.replaceAll("\\{.*?}", "[^/]+"))))
                .isEmpty();
    }

    /** The Kubernetes API serves all its kinds from one handler. */
    private static Stream<String> routesOf(ApiResource resource) {
        String collection = (resource.group().isEmpty() ? "/api/" : "/apis/")
                + resource.apiVersion()
                + (resource.namespaced() ? "/namespaces/{namespace}/" : "/")
                + resource.plural();
        return !resource.writable()
                ? Stream.of("GET " + collection)
                : Stream.concat(
                        Stream.of("GET", "POST").map(method -> method + " " + collection),
                        Stream.of("GET", "PUT", "PATCH", "DELETE")
                                .map(method -> method + " " + collection + "/{name}"));
    }

    @Test
    void aPriorityIsCappedByItsNamespaceOrElseByTheCallersLimit() {
        Api team = nobody.withToken(ISSUER.token(Map.of("roles", "platform", "namespaces", "builds free")));
        Map<String, Object> system = Map.of("name", "p", "priorityClassName", "system-node-critical");

        team.post("/v1/namespaces/builds/pods?dryRun=true", Map.of("name", "p", "priority", 100))
                .expect(201);
        as("root")
                .post("/v1/namespaces/builds/pods?dryRun=true", Map.of("name", "p", "priority", 101))
                .expect(422);
        team.post("/v1/namespaces/free/pods?dryRun=true", Map.of("name", "p", "priority", 1_000_000_000))
                .expect(201);
        team.post("/v1/namespaces/free/pods?dryRun=true", system).expect(422);
        team.post("/v1/namespaces/free/jobs?dryRun=true", Map.of("name", "j", "template", system))
                .expect(422);
        as("root").post("/v1/namespaces/free/pods?dryRun=true", system).expect(201);
    }

    @Test
    void anAgentThatLeavesOutATaintedDeviceDoesNotShedItsTaint() {
        as("root").post("/v1/nodes", """
                {"name": "gpu-runner", "labels": {"pool": "ci"}, "devices": [{"name": "bad", "driver": "x.io", "taints": ["xid:NoSchedule"]}]}""").ok();

        JsonNode registered = as("scaler").post("/v1/nodes", """
                {"name": "gpu-runner", "bootId": "1", "devices": [{"name": "good", "driver": "x.io"}]}""").ok();

        assertThat(registered.path("devices").findValuesAsString("name")).containsExactly("good", "bad");
    }

    @Test
    void aCallerCanAskWhoItIs() {
        assertThat(as("scaler").get("/v1/whoami").text()).isEqualTo("""
                {"name":"scaler","roles":["platform","node"],"namespaces":[],"taintKeys":[],"nodes":"pool=ci"}""");
    }

    @Test
    void noRouteShowsTheFleetToAStrangerOrToAnotherNode(
            @Autowired @Qualifier("requestMappingHandlerMapping") RequestMappingHandlerMapping routes) {
        List<String> paths = routes.getHandlerMethods().keySet().stream()
                .flatMap(route -> route.getPatternValues().stream())
                .filter(path -> path.startsWith("/v1/") && !path.equals("/v1/whoami"))
                .map(path -> path.replace("{namespace}", "builds").replaceAll("\\{.*?}", "other"))
                .distinct()
                .toList();

        assertThat(paths).hasSizeGreaterThan(30).allSatisfy(path -> {
            assertThat(nobody.get(path).status()).as(path).isEqualTo(401);
            assertThat(as("agent").get(path).status()).as(path).isIn(403, 405);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"/v1/pods", "/v1/pods?nodeName=agent", "/v1/evictions", "/v1/events", "/v1/namespaces"})
    void aNamespaceLimitNarrowsLists(String path) {
        assertThat(as("audit").get(path).ok().toString()).contains("builds", "payroll");
        assertThat(as("ci").get(path).ok().toString()).contains("builds").doesNotContain("payroll");
    }

    @Test
    void aNamespaceLimitNarrowsStreams() {
        as("root").post("/v1/nodes", Map.of("name", "end-of-stream")).ok();

        try (Stream<String> stream =
                as("ci").withHeader("Accept", "text/event-stream").lines("/v1/events")) {
            assertThat(String.join(
                            "\n",
                            stream.takeWhile(line -> !line.contains("end-of-stream"))
                                    .toList()))
                    .contains("builds/shared")
                    .doesNotContain("payroll");
        }
    }

    @Test
    void aNamespaceLimitNarrowsImpactsButNotTheirCap() {
        String change = "{\"nodeNames\": [\"agent\"], \"add\": [\"ecc:NoExecute\"], \"maxEvictions\": %d}";
        String preview = "/v1/taint-changes?dryRun=true";

        assertThat(as("root").post(preview, change.formatted(2)).text()).contains("shared", "private");
        assertThat(as("bot").post(preview, change.formatted(2)).text())
                .contains("shared")
                .contains("\"hidden\":1")
                .doesNotContain("private");
        assertThat(as("agent").post(preview, change.formatted(2)).ok().toString())
                .doesNotContain("shared", "private");
        assertThat(as("bot").post(preview, change.formatted(1)).expect(409).toString())
                .doesNotContain("private");
    }

    @Test
    void theGatesWarningsNameNoPodOfAnotherNamespace() {
        String pods = "/v1/namespaces/unseen/pods";
        as("root")
                .post(pods, Map.of("name", "p", "nodeName", "other", "notEvaluated", List.of("HostPorts")))
                .ok();
        Api viewer = nobody.withToken(ISSUER.token(Map.of("roles", "viewer", "namespaces", "builds")));

        String report = viewer.post(
                        "/v1/manifests/evaluations?fleet=stored&addTaint=z:NoExecute&relocate=true&namespace=builds",
                        Map.of("apiVersion", "v1", "kind", "Pod", "metadata", Map.of("name", "mine"), "spec", Map.of()))
                .ok()
                .toString();

        as("root").delete(pods + "/p").ok();
        assertThat(report).contains("a pod: movesTo does not weigh HostPorts").doesNotContain("unseen");
    }

    @Test
    void theCallerIsTheActorAndTheHolderAndReleasesOnlyItsOwnHold() {
        Api pager = nobody.withToken(ISSUER.token(Map.of("sub", "pager", "roles", List.of("tainter"))));
        String cursor = pager.get("/v1/events?after=now").ok().path("cursor").asString();
        pager.post("/v1/nodes/other/taints", Map.of("key", "ecc", "effect", "NoSchedule"))
                .ok();

        assertThat(pager.get("/v1/events?after=" + cursor)
                        .ok()
                        .at("/items/0/actor")
                        .asString())
                .isEqualTo("pager");
        assertThat(as("bot")
                        .delete("/v1/nodes/other/taints?key=ecc")
                        .expect(409)
                        .path("detail")
                        .asString())
                .contains("held by pager");
        assertThat(pager.delete("/v1/nodes/other/taints?key=ecc").ok().toString())
                .doesNotContain("\"ecc\"");
    }

    @Test
    void aJwtCarriesItsRoleAndItsLimits() {
        Api platform = nobody.withToken(ISSUER.token(Map.of("roles", "platform", "namespaces", List.of("builds"))));
        Api roleless = nobody.withToken(ISSUER.token(Map.of()));
        Api expired = nobody.withToken(ISSUER.token(Map.of("roles", "operator", "exp", 1_000_000_000L)));

        platform.post("/v1/namespaces/builds/pods?dryRun=true", Map.of("name", "p"))
                .expect(201);
        platform.post("/v1/namespaces/payroll/pods?dryRun=true", Map.of("name", "p"))
                .expect(403);
        assertThat(roleless.get("/v1/nodes").expect(403).path("detail").asString())
                .contains("grants no role");
        assertThat(expired.get("/v1/nodes").expect(401).path("detail").asString())
                .contains("expired");
    }

    @Test
    void anOperatorOfSomeNamespacesCannotSubscribeToAll() {
        Api limited = nobody.withToken(ISSUER.token(Map.of("roles", "operator", "namespaces", "builds")));

        limited.post("/v1/webhooks?dryRun=true", Map.of("name", "w", "url", "http://127.0.0.1/"))
                .expect(403);
    }

    @Test
    void eachDoorRefusesInItsOwnForm() {
        Reply own = nobody.get("/v1/nodes");
        JsonNode kubernetes = as("stranger").get("/api/v1/nodes").expect(401);

        assertThat(own.header("Content-Type")).isEqualTo("application/problem+json");
        assertThat(own.header("WWW-Authenticate")).startsWith("Bearer");
        assertThat(own.json().path("type").asString()).isEqualTo("urn:taintd:problem:unauthenticated");
        assertThat(kubernetes.path("kind").asString()).isEqualTo("Status");
        assertThat(kubernetes.path("reason").asString()).isEqualTo("Unauthorized");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/actuator/health/readiness",
                "/actuator/health/liveness",
                "/swagger-ui/index.html",
                "/v3/api-docs"
            })
    void whatHoldsNothingOfTheFleetIsOpen(String path) {
        assertThat(nobody.get(path).status()).isEqualTo(200);
        assertThat(as("stranger").get(path).status()).isEqualTo(200);
    }

    @Test
    void anOpenPathIsNoWayToAClosedOne() {
        assertThat(nobody.get("/console/../v1/nodes").status()).isEqualTo(400);
        assertThat(nobody.get("/console/%2e%2e/v1/nodes").status()).isEqualTo(400);
    }

    @Test
    void swaggerUiOffersToAuthorize() {
        JsonNode document = nobody.get("/v3/api-docs").ok();

        assertThat(document.at("/components/securitySchemes/bearer/scheme").asString())
                .isEqualTo("bearer");
        assertThat(document.at("/security/0").has("bearer")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/console/index.html", "/swagger-ui/index.html"})
    void pagesRunOnlyTheirOwnScriptsAndCannotBeFramed(String path) {
        Reply page = nobody.get(path);

        assertThat(page.status()).isNotEqualTo(401);
        assertThat(page.header("Content-Security-Policy")).contains("script-src 'self';", "frame-ancestors 'none'");
        assertThat(page.header("X-Content-Type-Options")).isEqualTo("nosniff");
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void noTokenReachesTheLogOrAnAnswer(CapturedOutput log) throws IOException {
        String token = token("root");
        String answers = as("root").get("/v1/nodes/missing").text()
                + nobody.withToken(token + "-mistyped").get("/v1/nodes").text()
                + nobody.withToken(token + " and more").get("/v1/nodes").text()
                + nobody.withToken(token + "." + token + "." + token)
                        .get("/v1/nodes")
                        .text()
                + nobody.get("/v1/nodes?access_token=" + token).text();
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            String malformed =
                    "GET /v1/nodes HTTP/1.1\r\nHost: localhost\r\nAuthorization : Bearer " + token + "\r\n\r\n";
            socket.getOutputStream().write(malformed.getBytes(StandardCharsets.US_ASCII));
            answers += new String(socket.getInputStream().readAllBytes(), StandardCharsets.US_ASCII);
        }

        assertThat(answers).contains("HTTP/1.1 400").doesNotContain(token);
        assertThat(log.getAll()).doesNotContain(token);
    }

    private static Api as(String name) {
        return nobody.withToken(token(name));
    }

    private static String token(String name) {
        return "static-test-token-of-" + name;
    }
}
