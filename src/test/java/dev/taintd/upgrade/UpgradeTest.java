package dev.taintd.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taintd.history.FeedReplay;
import dev.taintd.support.Api;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Every release's database opens in today's taintd. {@link NewDump} adds one. */
class UpgradeTest {

    static final Path DUMPS = Path.of("src/test/resources/upgrade");

    /** These releases do not look at the schema's version, so a migration has to break what they ask first. */
    private static final Map<String, String> FIRST_QUERY_BEFORE_THE_FENCE =
            Map.of("0.1.0", "select pruned_time from feed", "0.2.0", "select origin from feed");

    static List<String> releases() throws IOException {
        try (Stream<Path> files = Files.list(DUMPS)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".sql"))
                    .map(name -> name.replace(".sql", ""))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void anOldDatabaseMigratesOpensWholeAndCarriesOn(String release) throws IOException {
        TestDatabase database = TestDatabase.create();
        database.execute(Files.readString(DUMPS.resolve(release + ".sql")));
        if (!release.equals("0.1.0")) {
            // An upgrade happens in place, so this must not pass for a restore.
            database.execute("update feed set home = feed_home()");
        }
        Optional<String> unfencedRequest = Optional.ofNullable(FIRST_QUERY_BEFORE_THE_FENCE.get(release));
        unfencedRequest.ifPresent(database::execute);
        JsonNode recorded = Api.JSON.readTree(Files.readString(DUMPS.resolve(release + ".json")));

        try (StillTaintd taintd = StillTaintd.on(database, "--taintd.turn.pods=4")) {
            Api api = taintd.api();
            recorded.forEachEntry(
                    (path, then) -> assertStillHas(then, api.get(path).ok(), path));

            Instant end = Instant.parse("2026-01-01T00:00:00Z");
            assertThat(FeedReplay.remembered(api, end))
                    .isNotEmpty()
                    .isEqualTo(FeedReplay.of(api).inForceAt(end));

            String tooLarge = """
                    {"name": "late", "nodeName": "small", "requests": {"cpu": "2"}}""";
            assertThat(api.post("/v1/namespaces/team/pods?ifSchedulable=true", tooLarge)
                            .expect(409)
                            .toString())
                    .as("the old pods still take up room")
                    .contains("InsufficientResource");
            api.delete("/v1/nodes/gpu/taints?key=gpu-error&force=true").ok();
            assertThat(api.get("/v1/namespaces/team/pods/counting").ok().get("countdowns"))
                    .isEmpty();
            assertALargeChangeRewritesTheOldPods(api);
            unfencedRequest.ifPresent(query -> assertThatThrownBy(() -> database.execute(query))
                    .rootCause()
                    .hasMessageContaining("does not exist"));
        }
    }

    @Test
    void holdsWhoseEventsWerePrunedAreCarriedOver() throws IOException {
        TestDatabase database = TestDatabase.create();
        database.execute(Files.readString(DUMPS.resolve("0.1.0.sql"))
                + "delete from public.event; update public.feed set pruned = head");

        try (StillTaintd taintd = StillTaintd.on(database)) {
            assertStillHas(
                    Api.JSON.readTree(DUMPS.resolve("0.1.0.json")).get("/v1/nodes"),
                    taintd.api().get("/v1/nodes").ok(),
                    "/v1/nodes");
        }
    }

    @Test
    @Tag("slow")
    void aMigrationMayTakeLongerThanTheSocketTimeout(@TempDir Path later) throws IOException, SQLException {
        Files.writeString(later.resolve("V9999__slow.sql"), "select pg_sleep(2.5)");

        try (StillTaintd taintd = StillTaintd.on(
                        TestDatabase.create(),
                        "--spring.datasource.hikari.data-source-properties.socketTimeout=2",
                        "--spring.flyway.locations=classpath:db/migration,filesystem:" + later);
                Connection pooled = taintd.context().getBean(DataSource.class).getConnection()) {
            Flyway flyway = taintd.context().getBean(Flyway.class);
            assertThat(flyway.info().current().getDescription()).isEqualTo("slow");
            assertThat(pooled.getNetworkTimeout())
                    .as("the timeout for everything else")
                    .isEqualTo(2000);
        }
    }

    /** The database edits their stored text, which an earlier release wrote. */
    private static void assertALargeChangeRewritesTheOldPods(Api api) {
        IntStream.range(0, 5)
                .forEach(n -> api.post("/v1/namespaces/more/pods", Map.of("name", "p" + n, "nodeName", "gpu"))
                        .ok());
        String before = api.get("/v1/events?after=now").ok().path("cursor").asString();

        api.post("/v1/taint-changes", Map.of("all", true, "add", List.of("upgraded:NoExecute")))
                .ok();

        assertThat(api.get("/v1/events?namespace=team&after=" + before).ok().path("items"))
                .isNotEmpty()
                .allSatisfy(event -> {
                    JsonNode pod = api.get("/v1/namespaces/team/pods/"
                                    + event.at("/data/pod/name").asString())
                            .ok();
                    assertThat(event.path("id").asString())
                            .startsWith(pod.path("version").asString() + "-");
                    assertStillHas(event.at("/data/pod"), pod, pod.path("name").asString());
                });
    }

    /** A later release may add fields, and nothing else. */
    private static void assertStillHas(JsonNode then, JsonNode now, String place) {
        if (then.isObject()) {
            then.forEachEntry((field, value) -> assertStillHas(value, now.path(field), place + "/" + field));
        } else if (then.isArray()) {
            assertThat(now.size()).as("the size of %s", place).isEqualTo(then.size());
            for (int index = 0; index < then.size(); index++) {
                assertStillHas(then.get(index), now.path(index), place + "/" + index);
            }
        } else {
            assertThat(now).as(place).isEqualTo(then);
        }
    }
}
