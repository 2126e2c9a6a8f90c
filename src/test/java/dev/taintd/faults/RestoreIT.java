package dev.taintd.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.Api;
import dev.taintd.support.PostgresClient;
import dev.taintd.support.Programs;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two replicas go on running while their database loses writes that were answered. */
@Tag("slow")
class RestoreIT {
    private static Deployment deployment;
    private static List<Api> replicas;
    private static Api api;

    @BeforeAll
    static void start() throws IOException {
        deployment = Deployment.replicated(2).start();
        replicas = deployment.replicas().stream()
                .map(replica -> replica.jar().api())
                .toList();
        api = replicas.get(0);
    }

    @AfterAll
    static void stop() throws IOException {
        deployment.close();
    }

    @RepeatedTest(3)
    void byTheManualsRestore(@TempDir Path folder) throws Throwable {
        PostgresClient client = new PostgresClient(deployment.postgres().direct());
        noReaderIsMisled(
                () -> client.run(Programs.blockOf("docs/operations.md", "pg_dump"), folder),
                () -> client.run(Programs.blockOf("docs/operations.md", "pg_restore"), folder));
    }

    @Test
    void aDumpThatCannotBeRestoredSwapsNothing(@TempDir Path folder) throws IOException {
        TestDatabase database = TestDatabase.create();
        database.execute("create table kept as select 'whole' as state");
        Files.writeString(folder.resolve("taintd.dump"), "cut off");

        // As it runs when it is pasted into a shell.
        String printed = new PostgresClient(database)
                .run("set +e\n" + Programs.blockOf("docs/operations.md", "pg_restore") + "echo status $?", folder);

        assertThat(printed).contains("pg_restore: error", "status 1");
        assertThat(database.value("select state from kept")).isEqualTo("whole");
    }

    @Test
    void byAFailoverToAStandbyThatHadFallenBehind() throws Throwable {
        FragilePostgres postgres = deployment.postgres();
        noReaderIsMisled(
                () -> {
                    TestDatabase standby = postgres.addStandby(false);
                    standby.execute("alter system set primary_conninfo = ''");
                    standby.execute("select pg_reload_conf()");
                    await().until(() -> postgres.direct()
                            .value("select count(*) from pg_stat_replication")
                            .equals("0"));
                },
                postgres::failOver);
    }

    private static void noReaderIsMisled(Executable backUp, Executable restore) throws Throwable {
        String round = UUID.randomUUID().toString().substring(0, 8);
        String keptVersion = register("kept-" + round);
        JsonNode keptEvents = api.get("/v1/events").ok();
        backUp.execute();
        String lostVersion = register("lost-" + round);
        String lostCursor =
                replicas.get(1).get("/v1/events?after=now").ok().get("cursor").asString();

        try (Stream<String> stream =
                api.withHeader("Accept", "text/event-stream").lines("/v1/events?after=now")) {
            restore.execute();
            assertThat(Crowd.inBackground(stream::count))
                    .as("the end of a stream that had passed the backup")
                    .succeedsWithin(Load.PATIENCE);
        }
        // More writes than were lost, which would have taken their numbers.
        List<String> versions = Stream.of("a", "b", "c")
                .map(name -> register(name + "-" + round))
                .toList();

        assertThat(versions).allMatch(version -> Long.parseLong(version) > Long.parseLong(lostVersion));
        for (Api replica : replicas) {
            await().atMost(Load.PATIENCE).untilAsserted(() -> {
                assertThat(replica.get("/v1/nodes").ok().get("items"))
                        .isEqualTo(api.get("/v1/nodes").ok().get("items"));
                replica.get("/v1/nodes/kept-" + round).expect(200);
                replica.get("/v1/nodes/lost-" + round).expect(404);
                replica.get("/v1/events?after=" + lostCursor).expect(410);
                assertThat(List.of(keptVersion, lostVersion))
                        .allSatisfy(
                                version -> assertThat(watch(replica, version)).contains("\"code\":410"));
                assertThat(watch(replica, versions.get(1)))
                        .contains("c-" + round)
                        .doesNotContain("ERROR");
                assertThat(replica.get("/v1/events").ok().get("items"))
                        .as("old events, with their ids")
                        .containsAll(keptEvents.get("items"));
                assertThat(replica.get("/v1/events?after="
                                        + keptEvents.get("cursor").asString())
                                .ok()
                                .findValuesAsString("subject"))
                        .containsExactly("feed", "a-" + round, "b-" + round, "c-" + round);
            });
        }
        JsonNode restored = api.get("/v1/events?order=newest&type=dev.taintd.feed.restored")
                .ok()
                .at("/items/0");
        assertThat(restored.at("/data/keptThrough").asString()).isEqualTo(keptVersion);
        assertThat(api.get("/v1/events?since=" + restored.get("time").asString())
                        .ok()
                        .findValuesAsString("subject"))
                .as("a search by time, across the gap")
                .containsExactly("feed", "a-" + round, "b-" + round, "c-" + round);
    }

    private static String watch(Api replica, String version) {
        return replica.get("/api/v1/nodes?watch=true&timeoutSeconds=1&resourceVersion=" + version)
                .text();
    }

    private static String register(String node) {
        return await().atMost(Load.PATIENCE)
                .until(() -> api.post("/v1/nodes", Map.of("name", node)), reply -> !Journal.saysRetry(reply))
                .ok()
                .get("version")
                .asString();
    }
}
