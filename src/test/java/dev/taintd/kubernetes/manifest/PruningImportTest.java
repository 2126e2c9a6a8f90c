package dev.taintd.kubernetes.manifest;

import static dev.taintd.kubernetes.manifest.Yaml.documents;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PruningImportTest extends Scenario {

    private static final String A = Yaml.node("a", 4, "");
    private static final String B = Yaml.node("b", 4, "");

    @Test
    void whatTheClusterNoLongerHasIsRemovedAndWhatOthersMadeStays() {
        register("native");
        submit("own", on("native"));
        prune(
                        "",
                        Yaml.node("a", 4, "unschedulable: true, taints: [{key: sick, effect: NoSchedule}]")
                                .replace("host: a", "host: a, old: x"),
                        B,
                        running("stays", "u1", "a"),
                        running("goes", "u2", "a"))
                .ok();
        api.post("/v1/nodes/a/taints", json("{'key': 'mine', 'effect': 'NoSchedule'}"))
                .ok();

        JsonNode applied = prune("", A, running("stays", "u1", "a")).ok().path("applied");

        assertThat(applied)
                .filteredOn(entry -> entry.path("result").asString().equals("pruned"))
                .map(entry -> entry.path("name").asString())
                .containsExactly("b", "goes");
        assertThat(taints("a")).containsExactly("mine:NoSchedule");
        assertThat(node("a").path("labels").propertyNames()).containsExactly("host");
        assertThat(podsIn("Bound")).containsExactly("own", "stays");
    }

    @Test
    void aPodThatMovedReplacesItsNamesakeAndOneThatIsNotPlacedWaits() {
        prune("", A, B, running("web", "u1", "a")).ok();

        prune("", A, B, running("web", "u2", "b"), Yaml.dumped(Yaml.pod("waits", ""), "Pending"))
                .ok();
        settle();

        assertThat(pod("web").path("nodeName").asString()).isEqualTo("b");
        assertThat(pod("web").path("uid").asString()).isEqualTo("u2");
        assertThat(podsIn("Pending")).containsExactly("waits");
    }

    @Test
    void aKindThatTheBodyLacksIsLeftAlone() {
        prune("", A, running("web", "u1", "a")).ok();

        prune("", A).ok();

        assertThat(podsIn("Bound")).containsExactly("web");
    }

    @Test
    void itTakesTheGuardsAndRefusesAnEmptyBody() {
        prune("", A, B, running("web", "u1", "b")).ok();

        prune("&maxEvictions=0", A).expect(409);
        prune("", "{kind: List, items: []}").expect(422);

        assertThat(podsIn("Bound")).containsExactly("web");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void afterEachImportTaintdShowsTheClusterAndAnotherChangesNothing(long seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 8; round++) {
            List<String> nodes = Stream.of("a", "b", "c")
                    .filter(name -> name.equals("a") || random.nextBoolean())
                    .toList();
            List<String> tainted =
                    nodes.stream().filter(name -> random.nextBoolean()).toList();
            Map<String, String> places = new TreeMap<>();
            IntStream.range(0, 5)
                    .filter(n -> n == 0 || random.nextBoolean())
                    .forEach(n -> places.put("p" + n, nodes.get(random.nextInt(nodes.size()))));
            String[] cluster = Stream.concat(
                            nodes.stream()
                                    .map(name -> Yaml.node(
                                            name,
                                            8,
                                            tainted.contains(name) ? "taints: [{key: k, effect: NoSchedule}]" : "")),
                            places.entrySet().stream()
                                    .map(place -> running(
                                            place.getKey(), place.getKey() + place.getValue(), place.getValue())))
                    .toArray(String[]::new);

            prune("", cluster).ok();
            settle();

            assertThat(texts(api.get("/v1/nodes").ok().path("items"), "/name")).isEqualTo(nodes);
            assertThat(texts(api.get("/v1/taints").ok().path("items"), "/node")).isEqualTo(tainted);
            assertThat(texts(api.get(PODS + "?phase=Bound").ok().path("items"), "/nodeName"))
                    .containsExactlyElementsOf(places.values());
            String head = head();
            prune("", cluster).ok();
            assertThat(head()).isEqualTo(head);
        }
    }

    private static String running(String name, String uid, String node) {
        return Yaml.dumped(Yaml.pod(name, "nodeName: " + node), "Running")
                .replace("metadata: {", "metadata: {uid: " + uid + ", ");
    }

    private Api.Reply prune(String query, String... documents) {
        return api.post("/v1/manifests?prune=true&namespace=team" + query, documents(documents));
    }
}
