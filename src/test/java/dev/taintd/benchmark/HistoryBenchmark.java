package dev.taintd.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** What a long history costs live work, reports and the migration. */
class HistoryBenchmark {

    private final TestDatabase database = TestDatabase.create();

    @Test
    void aMillionEndedHolds() {
        try (RunningJar jar = RunningJar.on(database).withStockJvm().start()) {
            Load load = new Load(jar.port());
            load.rate(5000, n -> new Load.Post("/v1/nodes", "{'name': 'n%d'}".formatted(n)));
            Function<String, Double> taints = reason -> load.rate(
                    20_000,
                    n -> new Load.Post(
                            "/v1/taint-changes",
                            "{'nodeNames': ['n%d'], '%s': [{'key': '%s', 'effect': 'NoSchedule'}]}"
                                    .formatted(n % 5000, n / 5000 % 2 == 0 ? "add" : "remove", reason)));
            var unused = taints.apply("warm-up") + taints.apply("warm-up");
            database.execute("delete from hold");
            database.execute("vacuum analyze hold");
            Figures.report("add and release holds without a history, /s", taints.apply("before"));

            database.execute("""
                    insert into hold (node, key, value, effect, holder, since, ended_at, ended_by, added_at, taint_added_at, place)
                    select 'n' || n % 5000, 'k' || n % 23, '', 'NoSchedule', 'bot-' || n % 7, since, since + interval '1 hour', 'bot', since, since, 0
                    from generate_series(1, 1000000) n, lateral (select now() - interval '366 days' + n * interval '31 s') t (since);
                    analyze hold
                    """);
            Figures.report("the same with a million ended holds, /s", taints.apply("after"));
            String lastMonth = Instant.now().minus(Duration.ofDays(30)).toString();
            for (String call : List.of(
                    "reports/downtime",
                    "reports/downtime?groupBy=node",
                    "reports/downtime?since=2000-01-01T00:00:00Z",
                    "holds",
                    "holds?node=n7",
                    "holds?at=" + lastMonth)) {
                Figures.report(
                        call + ", s",
                        Figures.seconds(() -> assertThat(
                                        jar.api().get("/v1/" + call).ok().path("items"))
                                .isNotEmpty()));
            }
        }
    }

    /** Half of the events are nodes', and every other of those ends a hold. */
    @Test
    void migratingTenThousandNodesWithTwoMillionEvents() {
        Flyway.configure().dataSource(database.dataSource()).target("1").load().migrate();
        database.execute("""
                create function pg_temp.taint(key text, since timestamptz) returns json return json_build_object(
                    'key', key, 'effect', 'NoExecute', 'timeAdded', since,
                    'holds', json_build_array(json_build_object('holder', 'bot', 'reason', 'it failed', 'since', since)));
                insert into event
                select n + 1, time, case when n % 2 = 0 then 'dev.taintd.node.updated' when n % 10 = 1 then 'dev.taintd.pod.evicted' else 'dev.taintd.pod.bound' end,
                       node, node, null, 'bot',
                       case when n % 2 = 1 then '{"pod": {"disruption": {"reason": "DeletionByTaintManager", "taint": {"key": "fault"}}}}'
                       else json_build_object('node', json_build_object(
                           'name', node, 'uid', node, 'version', n::text, 'createdAt', began, 'labels', '{"pool": "a", "rack": "r1"}'::json,
                           'capacity', '{"cpu": "64", "memory": "512Gi"}'::json, 'devices', '[]'::json,
                           'taints', case when n / 20000 % 2 = 0 then json_build_array(pg_temp.taint('pool', began), pg_temp.taint('fault', time))
                                          else json_build_array(pg_temp.taint('pool', began)) end)) end
                from generate_series(0, 1999999) n,
                     lateral (select 'n' || n / 2 % 10000, now() - interval '30 days') a (node, began),
                     lateral (select began + n * interval '1 s') b (time);
                insert into node select node, data -> 'node' from event where position > 1980000 and position % 2 = 1;
                update feed set head = 2000000, head_time = now();
                analyze
                """);

        Figures.report(
                "migrate 10,000 nodes and 2 million events, s",
                Figures.seconds(() -> Flyway.configure()
                        .dataSource(database.dataSource())
                        .load()
                        .migrate()));
        assertThat(new JdbcTemplate(database.dataSource())
                        .queryForObject(
                                "select count(*) || ' ' || count(ended_at) || ' ' || sum(evictions) from hold",
                                String.class))
                .isEqualTo("510000 500000 100000");
    }
}
