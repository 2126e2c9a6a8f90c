package dev.taintd.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.json.Json;
import dev.taintd.model.Node;
import dev.taintd.store.Store;
import dev.taintd.store.node.NodeLoader;
import dev.taintd.support.Scenario;
import dev.taintd.support.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** After random holds, renewals, windows, expiries, rules, evictions and deletions. */
class HistoryEqualsTheFeedTest extends Scenario {

    private static final int STEPS = 120;
    private static final String HOLDS = """
            select (node, device, key, value, effect, holder, reason, since, ended_at, ended_by, evictions, evictions_as_oldest,
                    added_at, starts_at, ttl_seconds, expires_at, taint_added_at, taint_starts_at,
                    case when ended_at is null then place end)::text
            from hold order by 1
            """;

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("history.seeds", 3));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theTableTheFeedAReloadAndTheMigrationAgree(int seed) {
        Random random = new Random(seed);
        for (int step = 1; step <= STEPS; step++) {
            jumpTo(step);
            act(random, step);
            if (random.nextBoolean()) {
                evictDue();
            }
        }
        evictDue();

        FeedReplay replay = FeedReplay.of(api);
        for (double second = 0; second <= STEPS + 20; second += random.nextBoolean() ? 1 : 0.5) {
            assertThat(FeedReplay.remembered(api, second(second)))
                    .as("at second %s", second)
                    .isEqualTo(replay.inForceAt(second(second)));
        }
        assertThat(list("/v1/holds"))
                .hasSizeGreaterThan(20)
                .anyMatch(hold -> hold.path("evictions").asInt() > 0);

        List<Node> reloaded = new ArrayList<>();
        bean(TransactionTemplate.class)
                .executeWithoutResult(status -> bean(NodeLoader.class).forEach(reloaded::add));
        assertThat(reloaded).isEqualTo(bean(Store.class).view().fleet().nodes().toList());

        assertThat(migratedFromTheFeed(reloaded).queryForList(HOLDS, String.class))
                .containsExactlyInAnyOrderElementsOf(bean(JdbcTemplate.class).queryForList(HOLDS, String.class));
    }

    private void act(Random random, int step) {
        String node = "n" + random.nextInt(2);
        api.post(
                "/v1/nodes",
                named(node, "'labels': {'pool': 'a'}, 'devices': [{'name': 'gpu', 'driver': 'x.io', 'pool': 'a/b'}]"));
        String taints = "/v1/nodes/" + node + (random.nextInt(5) == 0 ? "/devices/gpu" : "") + "/taints";
        String key = "k" + random.nextInt(2);
        String holder = "h" + random.nextInt(2);
        switch (random.nextInt(20)) {
            case 0 -> api.delete("/v1/nodes/" + node).ok();
            case 1 ->
                api.post("/v1/node-taint-rules", named("r", "'labelSelector': 'pool=a', 'taint': 'k0:NoSchedule'"));
            case 2 -> api.delete("/v1/node-taint-rules/r");
            case 3, 4, 5 -> submit("p" + step, on(node));
            case 6, 7, 8, 9 ->
                api.delete(taints + "?key=" + key + "&holder=" + holder).ok();
            default ->
                api.post(
                                taints,
                                json(
                                        "{'key': '%s', 'holder': '%s', 'effect': '%s', 'reason': 'step %d'%s%s}",
                                        key,
                                        holder,
                                        random.nextBoolean() ? "NoExecute" : "NoSchedule",
                                        step,
                                        random.nextBoolean() ? ", 'ttlSeconds': " + random.nextInt(1, 15) : "",
                                        random.nextInt(3) == 0
                                                ? ", 'startsAt': '" + second(step + random.nextInt(-2, 9)) + "'"
                                                : ""))
                        .ok();
        }
    }

    /** A database with the same events and nodes, as they were kept before there was a table of holds. */
    private JdbcTemplate migratedFromTheFeed(List<Node> nodes) {
        DataSource old = TestDatabase.create().dataSource();
        JdbcTemplate jdbc = new JdbcTemplate(old);
        Flyway.configure().dataSource(old).target("1").load().migrate();
        jdbc.update(
                "insert into event select * from json_populate_recordset(null::event, ?::json)",
                bean(JdbcTemplate.class).queryForObject("select json_agg(event) from event", String.class));
        jdbc.update("update feed set (head, head_time) = (select max(position), max(time) from event)");
        nodes.forEach(node -> jdbc.update("insert into node values (?, ?::json)", node.name(), Json.write(node)));
        Flyway.configure().dataSource(old).load().migrate();
        return jdbc;
    }
}
