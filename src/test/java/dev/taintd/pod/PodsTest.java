package dev.taintd.pod;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class PodsTest extends Scenario {

    @BeforeEach
    void aNode() {
        register("n", "'capacity': {'cpu': '2'}");
    }

    @Test
    void aGraceThatTheNamespaceGaveCanBeShortened() {
        api.post("/v1/namespaces", named("team", "'defaultTolerations': [" + tolerate("a", 600) + "]"))
                .ok();
        submit("p", on("n"));
        taint("n", "a");

        api.patch(PODS + "/p", json("{" + tolerating(tolerate("a", 5)) + "}")).ok();

        assertThat(evictAt("p")).isEqualTo(second(5));
    }

    @Test
    void listsAreSearchedAndCountedAcrossTheirPages() {
        submit("web-1", on("n"), tolerating(tolerate("a", 5)));
        submit("web-2", on("n"), tolerating(tolerate("a", 60)));
        submit("db", on("n"), tolerating(tolerate("a", 60)));
        taint("n", "a");
        jumpTo(10);

        JsonNode first =
                api.get("/v1/pods?search=TEAM/&search=web&count=true&limit=1").ok();
        JsonNode second = api.get("/v1/pods?search=web&count=true&page="
                        + first.get("next").asString())
                .ok();

        assertThat(List.of(first, second)).allMatch(page -> page.get("total").asInt() == 2);
        assertThat(texts(second.get("items"), "/name")).containsExactly("web-2");
        assertThat(list("/v1/pods?search=%25")).as("a wildcard of SQL's").isEmpty();
        assertThat(api.get("/v1/pods").ok().has("total")).isFalse();
        assertThat(texts(api.get("/v1/evictions?due=true").ok().get("items"), "/name"))
                .containsExactly("web-1");
        assertThat(api.get("/v1/evictions?due=false&count=true")
                        .ok()
                        .get("total")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void podsAreFoundByWhatTheirNodeIs() {
        api.post("/v1/nodes", named("box", "'labels': {'rack': 'r12'}")).ok();
        submit("web", on("box"), tolerating(tolerate("fan", 60)));
        submit("web-2", on("n"), "'labels': {'app': 'shop'}");
        api.post("/v1/nodes/box/taints", json("{'key': 'fan', 'value': '3', 'effect': 'NoExecute', 'holder': 'bot'}"))
                .ok();

        for (String words : List.of("rack=r12", "r12", "fan", "fan=3", "fan:NoExecute", "NoExecute", "bot,we")) {
            assertThat(texts(api.get("/v1/pods?find=" + words).ok().get("items"), "/name"))
                    .as(words)
                    .containsExactly("web");
            assertThat(list("/v1/evictions?find=" + words)).as(words).hasSize(1);
        }
        assertThat(texts(api.get("/v1/pods?find=app=shop").ok().get("items"), "/name"))
                .containsExactly("web-2");
        assertThat(texts(api.get("/v1/pods?name=web").ok().get("items"), "/name"))
                .containsExactly("web");
        assertThat(list("/v1/pods?find=rack=r1")).isEmpty();
        assertThat(list("/v1/pods?find=app=shop,r12")).isEmpty();
    }

    @Test
    void aRetryNeverHitsAnotherPod() {
        String first = named("job", "'uid': 'attempt-1'", on("n"));
        api.post(PODS, first).expect(201);
        api.post(PODS + "/job/finish").ok();
        submit("job", on("n"));

        assertThat(api.post(PODS, first).expect(200).path("phase").asString()).isEqualTo("Finished");
        api.post(PODS, named("other", "'uid': 'attempt-1'")).expect(409);
        api.post(PODS + "/job/finish?uid=attempt-1").expect(412);
        assertThat(phase("job")).isEqualTo("Bound");
    }

    @Test
    void aNameIsUniqueAmongLivePodsEvenInOneBatch() {
        assertThat(race(10, n -> api.post(PODS, named("same"))))
                .containsOnlyOnce(201)
                .containsOnly(201, 409);
    }

    @Test
    void repeatingACallChangesNothing() {
        submit("p", "'schedulerName': 'mine'");
        for (String call : List.of("binding", "binding", "eviction", "eviction", "finish", "binding")) {
            api.post(PODS + "/p/" + call, call.equals("binding") ? json("{" + on("n") + "}") : null)
                    .ok();
        }

        assertThat(podEvents()).containsExactly("created", "bound", "evicted");
    }

    @Test
    void aNodeNameIsAFactUnlessPermissionIsAsked() {
        String tooBig = named("p", on("n"), "'requests': {'cpu': '3'}");

        assertThat(api.post(PODS + "?ifSchedulable=true", tooBig)
                        .expect(409)
                        .at("/verdict/reasons/0/reason")
                        .asString())
                .isEqualTo("InsufficientResource");
        api.get(PODS + "/p").expect(404);
        api.post(PODS, tooBig).expect(201);
    }

    @Test
    void anUpdateMayAddTolerationsAndKeepsThoseOfAdmission() {
        submit("p", on("n"), tolerating(tolerate("a", 5)));

        JsonNode updated = api.patch(PODS + "/p", json("{" + tolerating(tolerate("b"), tolerate("a", 9)) + "}"))
                .ok();

        assertThat(texts(updated.path("tolerations"), "/tolerationSeconds")).containsExactly("", "9", "300", "300");
        assertThat(texts(updated.path("addedTolerations"), "/index")).containsExactly("2", "3");
        assertThat(faults(api.patch(PODS + "/p", json("{'tolerations': [], 'requests': {'cpu': '1'}}"))))
                .containsExactly("/requests", "/tolerations", "/tolerations");
    }

    @Test
    void whatWasReadCanBeSentBackEvenAtTheLimit() {
        api.post("/v1/runtime-classes", named("vm", "'overhead': {'cpu': '1'}")).ok();
        JsonNode pod = submit(
                "p",
                "'runtimeClassName': 'vm'",
                tolerating(
                        IntStream.range(0, 256).mapToObj(n -> tolerate("k" + n)).toArray(String[]::new)));

        assertThat(api.put(PODS + "/p", pod).ok()).isEqualTo(pod);
    }

    @Test
    void anEventHoldsThePodAsItIsRead() {
        taint("n", "a");
        ObjectNode pod = (ObjectNode) submit(
                "p",
                on("n"),
                "'labels': {'empty': ''}",
                "'annotations': {'note': 'ü \\' 😀'}",
                tolerating(tolerate("a", 5)));

        assertThat(pod("p")).isEqualTo(pod);
        assertThat(list("/v1/events?namespace=team"))
                .last()
                .extracting(event -> event.at("/data/pod"))
                .isEqualTo(pod.without("warnings"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            size%3D10          | ten
            size!%3D10         | big none two
            size               | big ten two
            !size              | none
            size%3E2           | ten
            size%3C10          | two
            size+in+(2,big)    | big two
            """)
    void listsSelectByLabelAndComeInPages(String selector, String names) {
        Map.of("ten", "10", "two", "2", "big", "big")
                .forEach((name, size) -> submit(name, "'labels': {'size': '" + size + "'}"));
        submit("none");

        List<String> found = new ArrayList<>();
        String page = "";
        do {
            JsonNode answer =
                    api.get("/v1/pods?limit=1&labelSelector=" + selector + page).ok();
            found.addAll(texts(answer.path("items"), "/name"));
            page = answer.has("next") ? "&page=" + answer.path("next").asString() : "";
        } while (!page.isEmpty());

        assertThat(String.join(" ", found)).isEqualTo(names);
    }

    @Test
    void everyFilterTakesACommaList() {
        for (String name : List.of("a", "b", "c")) {
            register(name);
            api.post("/v1/namespaces/" + name + "/pods", named(name, on(name), tolerating(tolerate("k", 60))))
                    .ok();
            taint(name, "k");
        }

        for (String path :
                List.of("/v1/pods?nodeName=a,c", "/v1/evictions?nodeName=a,c", "/v1/evictions?namespace=a,c")) {
            assertThat(texts(api.get(path).ok().path("items"), "/name"))
                    .as(path)
                    .containsExactlyInAnyOrder("a", "c");
        }
        for (String filter : List.of("node=a,c", "namespace=a,c")) {
            JsonNode events =
                    api.get("/v1/events?type=dev.taintd.pod.bound&" + filter).ok();
            assertThat(texts(events.path("items"), "/subject")).as(filter).containsExactly("a/a", "c/c");
        }
    }
}
