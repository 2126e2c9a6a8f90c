package dev.taintd.web.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.store.Feed;
import dev.taintd.support.Api;
import dev.taintd.support.LiveTaintd;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openapitools.openapidiff.core.OpenApiCompare;
import org.openapitools.openapidiff.core.model.ChangedOpenApi;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ApiDocumentTest {

    private static final Path COMMITTED = Path.of("docs/openapi.json");

    private static LiveTaintd taintd;
    private static ObjectNode document;
    private static List<Example> examples;

    @BeforeAll
    static void start() {
        // The example webhook wants only an event that the tour never causes, so nothing is sent to this host.
        taintd = LiveTaintd.on(TestDatabase.create(), "--taintd.webhooks.allowed-hosts=hooks.example.com");
        document = (ObjectNode) taintd.api().get("/v3/api-docs").ok();

        examples = Example.allOf(document);
    }

    @AfterAll
    static void stop() {
        taintd.close();
    }

    @Test
    void itHasEveryNativeRouteAndNoOther() {
        List<String> served = taintd
                .context()
                .getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                .getHandlerMethods()
                .keySet()
                .stream()
                .flatMap(route -> route.getMethodsCondition().getMethods().stream()
                        .flatMap(method -> route.getPatternValues().stream()
                                .filter(path -> path.startsWith("/v1/"))
                                .map(path -> method + " " + path)))
                .toList();

        assertThat(examples)
                .map(Example::toString)
                .as("the operations of the tour")
                .containsExactlyInAnyOrderElementsOf(served);
        assertThat(examples).allMatch(example -> example.operation().has("summary"));
        assertThat(examples).extracting(Example::id).contains("registerNode").doesNotHaveDuplicates();
    }

    @Test
    void swaggerUiListsTheOperationsInTheToursOrder() {
        assertThat(examples.stream().map(Example::id))
                .containsExactlyElementsOf(Tour.load().groups().stream()
                        .flatMap(group -> group.allSteps().stream())
                        .map(Tour.Step::id)
                        .toList());
    }

    @Test
    void everyParameterIsDescribedAndEachRequiredOneHasAnExample() {
        assertThat(examples)
                .allSatisfy(example -> assertThat(example.operation().path("parameters"))
                        .allMatch(parameter -> parameter.has("description"))
                        .allMatch(parameter -> parameter.has("example")
                                || !parameter.path("required").asBoolean(false)));
    }

    @Test
    void theTourEndsInAnEvictionAndEveryBodyAndAnswerFitsItsSchema() {
        SchemaCheck schemas = new SchemaCheck(document);
        Map<String, JsonNode> answers = new HashMap<>();
        for (Example example : examples) {
            if (example.bodies().isEmpty()) {
                answers.put(example.id(), answer(example, null, schemas));
            }
            for (Map.Entry<String, JsonNode> body : example.bodies()) {
                assertThat(schemas.faults(
                                body.getValue().get("schema"), body.getValue().get("example")))
                        .as("the body of %s", example)
                        .isEmpty();
                answers.put(example.id(), answer(example, body, schemas));
            }
        }

        assertThat(answers.get("listEvictions").at("/items/0/name").asString()).isEqualTo("train-7");
        assertThat(answers.get("readEvents").findValuesAsString("type")).contains("dev.taintd.pod.evicted");
    }

    @Test
    void aRefusalFitsItsSchema() {
        JsonNode problem = taintd.api().post("/v1/nodes", Map.of("nmae", "a")).expect(422);
        JsonNode schema = document.at("/components/responses/Invalid/content/application~1problem+json/schema");

        assertThat(new SchemaCheck(document).faults(schema, problem)).isEmpty();
    }

    @Test
    void theTourCanBeRepeated() {
        for (int round = 0; round < 2; round++) {
            examples.forEach(ApiDocumentTest::run);
        }
    }

    @Test
    void theFirstThreeOperationsShowTheirOwnEvictionEachTime() {
        List<Example> opening = Example.in(document, document.at("/tags/0/name"));
        assertThat(opening).extracting(Example::id).containsExactly("applyManifests", "changeTaints", "readEvents");

        for (int round = 0; round < 2; round++) {
            long before = taintd.context().getBean(Feed.class).head().number();
            run(opening.get(0));
            run(opening.get(1));

            await().untilAsserted(() -> {
                JsonNode pod = run(opening.get(2)).at("/items/0/data/pod");
                assertThat(pod.at("/disruption/taint/key").asString("")).isEqualTo("bad-disk");
                assertThat(Long.parseLong(pod.path("version").asString())).isGreaterThan(before);
            });
        }
    }

    @Test
    void theCommittedDocumentIsTheOneThatIsServed() throws IOException {
        if (Boolean.getBoolean("openapi.update")) {
            Files.writeString(COMMITTED, document.toPrettyString() + "\n");
        }
        assertThat(Api.JSON.readTree(COMMITTED).toString())
                .withFailMessage("%s is stale. Run: mvn test -Dtest=ApiDocumentTest -Dopenapi.update=true", COMMITTED)
                .isEqualTo(document.toString());
    }

    static List<Path> released() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/upgrade"))) {
            return files.filter(file -> file.toString().endsWith(".openapi.json"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("released")
    void clientsOfAReleasedDocumentStillWork(Path released) throws IOException {
        JsonNode today =
                released.getFileName().toString().matches("0\\.[12]\\..*") ? asLooseAsBefore(document) : document;
        // An answer holds the operator Prefix, or the state Verifying, only where a caller has asked for it.
        assertThat(broken(withoutOptIns(Api.JSON.readTree(released)), Api.JSON.readTree(withoutOptIns(today))))
                .isEmpty();
        assertThat(examples)
                .extracting(Example::id)
                .containsAll(Example.allOf(Api.JSON.readTree(released)).stream()
                        .map(Example::id)
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("released")
    void everyReleasedSchemaKeepsItsNameAndItsFields(Path release) {
        Api.JSON.readTree(release).at("/components/schemas").forEachEntry((name, released) -> {
            JsonNode today = document.at("/components/schemas/" + name);
            assertThat(today.isObject()).as(name).isTrue();
            assertThat(today.path("properties").propertyNames())
                    .as(name)
                    .containsAll(released.path("properties").propertyNames());
        });
    }

    @Test
    void aRemovedFieldWouldCountAsBreaking() {
        ObjectNode changed = document.deepCopy();
        changed.withObject("/components/schemas/Hold/properties").remove("holder");

        assertThat(broken(document.toString(), changed)).contains("GET /v1/nodes/{name}");
    }

    private static JsonNode answer(Example example, Map.Entry<String, JsonNode> body, SchemaCheck schemas) {
        Api.Reply reply = example.call(taintd.api(), body);
        JsonNode json = reply.ok();
        JsonNode documented = example.operation().at("/responses/" + reply.status());
        assertThat(documented.isObject()).as("%s, a documented status", reply).isTrue();
        assertThat(documented.has("content")).as("%s", reply).isEqualTo(reply.status() != 204);
        if (documented.has("content")) {
            assertThat(schemas.faults(documented.at("/content/application~1json/schema"), json))
                    .as("%s", reply)
                    .isEmpty();
        }
        return json;
    }

    /** Before 0.3.0 the document said less than was true: a creation always needed a name, and a taint could always be a string. */
    private static JsonNode asLooseAsBefore(ObjectNode today) {
        ObjectNode loose = today.deepCopy();
        ObjectNode schemas = loose.withObject("/components/schemas");
        schemas.forEachEntry((name, schema) -> {
            if (name.startsWith("New")) {
                schema.withArrayProperty("required")
                        .removeIf(field -> field.asString().equals("name"));
            }
        });
        schemas.set("TaintOrString", schemas.get("TaintRequest"));
        schemas.findParents("allOf").stream()
                .filter(property -> property.at("/allOf/0/$ref").asString("").endsWith("/Share"))
                .forEach(property -> ((ObjectNode) property).remove("allOf"));
        schemas.putObject("Share");
        List.copyOf(schemas.propertyNames()).stream()
                .filter(name -> name.endsWith("Patch") || name.equals("EventData"))
                .forEach(name -> schemas.putObject(name).put("type", "object").put("additionalProperties", true));
        return loose;
    }

    private static String withoutOptIns(JsonNode document) {
        return document.toString().replace(",\"Prefix\"]", "]").replace("\"Verifying\",", "");
    }

    private static List<String> broken(String before, JsonNode after) {
        ChangedOpenApi diff = OpenApiCompare.fromContents(before, after.toString());
        return Stream.concat(
                        diff.getMissingEndpoints().stream().map(gone -> gone.getMethod() + " " + gone.getPathUrl()),
                        diff.getChangedOperations().stream()
                                .filter(changed -> changed.isIncompatible())
                                .map(changed -> changed.getHttpMethod() + " " + changed.getPathUrl()))
                .toList();
    }

    private static JsonNode run(Example example) {
        return example.call(taintd.api(), example.bodies().stream().findFirst().orElse(null))
                .ok();
    }
}
