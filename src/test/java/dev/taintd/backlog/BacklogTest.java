package dev.taintd.backlog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.access.Caller;
import dev.taintd.model.Pod;
import dev.taintd.store.Store;
import dev.taintd.store.fleet.FleetCache;
import dev.taintd.store.pod.PodJson;
import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;

class BacklogTest extends Scenario {

    private static final int COUNT = 2 * PODS_PER_TURN;
    private static final String GRACE = tolerating(tolerate("repair", 60));

    @Test
    void eventsThatTheDatabaseMakesAreThoseThatJavaWouldMake() {
        List.of("a", "b").forEach(this::register);
        api.post("/v1/namespaces/team/jobs", named("j", "'parallelism': " + COUNT, "'template': {" + GRACE + "}"))
                .ok();
        settle();
        jumpTo(1.5);
        submit(
                "odd",
                on("a"),
                GRACE,
                "'labels': {'version': '7'}",
                "'annotations': {'note': 'ü, \\'version\\':\\'1\\' }'}");
        submit("rank-0", on("a"), "'group': 'g'", GRACE);
        submit("rank-1", on("b"), "'group': 'g'");
        String before = head();

        taint("a", "repair");

        List<JsonNode> events = list("/v1/events?namespace=team&after=" + before);
        assertThat(list("/v1/events?order=newest&namespace=team&limit=" + events.size()))
                .as("read from the table, and not from memory")
                .containsAll(events);
        assertThat(texts(api.get("/v1/evictions").ok().path("items"), "/name"))
                .contains("odd", "rank-0", "rank-1")
                .containsExactlyInAnyOrderElementsOf(events.stream()
                        .map(event -> event.at("/data/pod/name").asString())
                        .toList());
        assertThat(events).allSatisfy(event -> {
            JsonNode pod = event.at("/data/pod");
            Pod stored = bean(Store.class)
                    .read(
                            Caller.SYSTEM,
                            draft -> draft.pods()
                                    .withUid(pod.path("uid").asString())
                                    .orElseThrow());
            assertThat(event.path("data"))
                    .isEqualTo(Api.JSON.readTree(
                            new PodJson.Serializer().serialize(stored).eventData()));
            assertThat(event.path("id").asString())
                    .startsWith(pod.path("version").asString() + "-");
            assertThat(event.path("type").asString()).isEqualTo("dev.taintd.pod.eviction-scheduled");
        });
        assertThat(pod("odd").at("/labels/version").asString()).isEqualTo("7");
        assertThat(time(pod("odd").path("boundAt"))).isEqualTo(second(1.5));
    }

    @Test
    void equalPodsOnAllNodesShareTheTextOfTheirEvents() {
        List.of("a", "b").forEach(this::register);
        IntStream.range(0, COUNT).forEach(n -> submit("p" + n, on(n % 2 == 0 ? "a" : "b"), GRACE));

        api.post("/v1/taint-changes", json("{'nodeNames': ['a', 'b'], 'add': ['repair:NoExecute']}"))
                .ok();

        assertThat(bean(JdbcTemplate.class)
                        .queryForList(
                                "select count(*) from event join event_template on id = template_id group by id",
                                Integer.class))
                .containsExactly(COUNT);
    }

    @Test
    void onlyALargeChangeWarnsThatABudgetMayHoldOtherPods() {
        List.of("large", "small").forEach(this::register);
        IntStream.range(0, COUNT).forEach(n -> submit("p" + n, on("large")));
        List.of("q0", "q1").forEach(name -> submit(name, on("small")));
        api.post(
                        "/v1/namespaces/team/disruption-budgets",
                        named("all", "'selector': {}", "'minAvailable': " + (COUNT + 1)))
                .ok();
        String patient = "'respectBudgetsForSeconds': 60";

        JsonNode small = taint("small", "repair", patient).path("impact");
        JsonNode large = taint("large", "repair", patient).path("impact");

        assertThat(texts(small.path("evictions"), "/heldBy")).contains("Budget");
        assertThat(small.path("warnings")).isEmpty();
        assertThat(texts(large.path("warnings"), "/code")).containsExactly("NotEvaluated");
    }

    @Test
    void aPodThatCannotBeReadStopsNoOtherAndIsTriedAgain() {
        register("a");
        IntStream.range(0, COUNT).forEach(n -> submit("p" + n, on("a"), GRACE));
        sql("update pod set spec = '{\"tolerations\": 7}' where name = 'p3'");

        taint("a", "repair");

        assertThat(list("/v1/evictions")).hasSize(COUNT - 1);
        assertThat(bean(Backlog.class).countFailed()).isOne();

        sql("update pod set spec = (select spec from pod where name = 'p4') where name = 'p3'");
        sql("update backlog set leased_until = '-infinity'");
        at(20);

        assertThat(evictAt("p3")).isEqualTo(second(80));
        assertThat(bean(Backlog.class).countFailed()).isZero();
    }

    @Test
    void aFewPodsWithLargeGroupsAreALargeChange() {
        List.of("a", "b").forEach(this::register);
        submit("first", on("a"), "'group': 'g'", GRACE);
        IntStream.range(0, COUNT).forEach(n -> submit("p" + n, on("b"), "'group': 'g'"));

        assertThat(bean(Store.class)
                        .<Boolean>read(
                                Caller.SYSTEM, draft -> bean(TurnSize.class).fits(draft, List.of("a"))))
                .isFalse();
        assertThat(taint("a", "repair").at("/impact/evictions")).hasSize(COUNT + 1);
        assertThat(list("/v1/evictions")).hasSize(COUNT + 1);
    }

    @Test
    void aLargeGroupThatIsDeletedMovesItsDeadlineOnceForEachTurn() {
        IntStream.range(0, COUNT).forEach(n -> register("n" + n, "'capacity': {'pods': '1'}"));
        api.post(
                        "/v1/namespaces/team/jobs",
                        named("j", "'parallelism': " + COUNT, "'template': {'group': 'g', " + GRACE + "}"))
                .ok();
        settle();
        List<String> oldestFirst =
                texts(api.get("/v1/events?type=dev.taintd.pod.bound").ok().path("items"), "/data/pod/nodeName");
        for (int n = 0; n < COUNT; n++) {
            jumpTo(n);
            taint(oldestFirst.get(n), "repair");
        }
        String before = head();

        api.delete("/v1/namespaces/team/jobs/j").ok();

        assertThat(list("/v1/events?limit=1000&after=" + before)).hasSize(1 + COUNT + PODS_PER_TURN);
    }

    @Test
    void aHoldDoesNotLapseWhileItsRenewalMayBeWaitingBehindALongTurn() {
        register("a");
        taint("a", "repair", "'ttlSeconds': 5");
        submit("p", on("a"), tolerating(tolerate("repair", 6)));
        bean(Store.class).writeAlone(draft -> {
            jumpTo(7);
            return draft.position();
        });

        settle();
        assertThat(taints("a")).hasSize(1);
        assertThat(phase("p")).isEqualTo("Bound");

        at(9);
        assertThat(taints("a")).isEmpty();
        assertThat(phase("p")).isEqualTo("Bound");
    }

    @Test
    void aReplicaThatMissedALargeChangeCatchesUp() {
        try (ConfigurableApplicationContext other = start()) {
            register("a", "'capacity': {'pods': '401'}");
            apiOf(other).get("/v1/nodes/a").ok();
            api.post("/v1/namespaces/team/jobs", named("j", "'parallelism': 400", "'template': {" + GRACE + "}"))
                    .ok();
            settle();
            taint("a", "repair");

            assertThat(apiOf(other).get("/v1/nodes/a").ok()).isEqualTo(node("a"));
            assertThat(Stream.of("last", "too-many")
                            .map(name -> apiOf(other)
                                    .post(PODS, named(name, GRACE))
                                    .ok()
                                    .path("phase")
                                    .asString()))
                    .containsExactly("Bound", "Pending");
        }
    }

    @Test
    void onlyALargeChangeGivesWayAndOnlyToAReplicaThatWrites() {
        try (ConfigurableApplicationContext replica = start()) {
            FleetCache cache = replica.getBean(FleetCache.class);
            apiOf(replica).post("/v1/nodes", named("own")).ok();
            assertThat(cache.othersCatchUpTime(5000)).isZero();

            register("foreign");
            apiOf(replica).get("/v1/nodes/foreign").ok();

            assertThat(cache.othersCatchUpTime(5000)).hasMillis(1500);
            assertThat(cache.othersCatchUpTime(300)).isZero();
        }
    }

    @Test
    void workThatGivesWayIsStillAwaitedAndHoldsUpNoOther() {
        BacklogTable table = bean(BacklogTable.class);
        table.add("sync", List.of("later"), 1, Duration.ofHours(1));
        table.add("sync", List.of("now"), 2, Duration.ZERO);

        settle();

        assertThat(table.subjectsOf("sync")).containsExactly("later");
        assertThat(table.anyThrough(1)).isTrue();
        sql("update backlog set leased_until = '-infinity'");
        settle();
        assertThat(table.anyThrough(2)).isFalse();
    }
}
