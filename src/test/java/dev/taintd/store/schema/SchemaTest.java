package dev.taintd.store.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.Api;
import dev.taintd.support.LiveTaintd;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.NestedExceptionUtils;

class SchemaTest {

    private final TestDatabase database = TestDatabase.create();

    @Test
    @Tag("slow")
    void aReplicaStopsWhenANewerReleaseMigratesAndKnowsItsOwnSchema(@TempDir Path later) throws IOException {
        Files.writeString(
                later.resolve("V" + (SchemaVersion.OWN + 1) + "__later.sql"), "alter table node add column later text");
        try (LiveTaintd old = LiveTaintd.on(database)) {
            assertThat(database.value("select schema_version from feed")).isEqualTo("" + SchemaVersion.OWN);
            assertThat(
                            database.value(
                                    "select string_agg(tablename, ' ' order by tablename collate \"C\") from pg_tables where schemaname = 'public'"))
                    .isEqualTo(String.join(" ", DatabaseCheck.TABLES));
            old.api().post("/v1/nodes", Map.of("name", "a")).ok();

            try (LiveTaintd newer =
                    LiveTaintd.on(database, "--spring.flyway.locations=classpath:db/migration,filesystem:" + later)) {
                assertIsShutOut(old.api());
                newer.api().post("/v1/nodes", Map.of("name", "b")).ok();
            }
        }
        assertThatThrownBy(() -> LiveTaintd.on(database))
                .hasMessageContaining("a newer release has migrated the database");
    }

    @Test
    void aMigrationThatWasAppliedByHandStopsItToo() {
        try (LiveTaintd old = LiveTaintd.on(database)) {
            database.execute(
                    "insert into flyway_schema_history values (99, '99.1', 'later', 'SQL', 'V99.1__later.sql', 0, 'dba', now(), 0, true)");

            await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> assertIsShutOut(old.api()));
        }
    }

    @Test
    void anUnfitDatabaseStopsTheStartWithTheLinesThatMendIt() {
        String name = database.value("select current_database()");
        database.execute(
                "create role %1$s login password 'secret'; revoke all on database %1$s from public; grant connect on database %1$s to %1$s"
                        .formatted(name));
        TestDatabase limited = new TestDatabase(database.url(), name, "secret");

        List<String> lines = linesToRun(limited);

        assertThat(lines)
                .map(line -> line.split(" on ", -1)[0])
                .containsExactly("grant temporary", "grant usage, create");
        lines.forEach(database::execute);
        LiveTaintd.on(limited).close();
        database.execute("alter table pod owner to current_user");
        assertThat(linesToRun(limited)).containsExactly("alter table pod owner to " + name + ";");
    }

    @Test
    void aDatabaseThatCannotHoldAllTextIsRefused() {
        String name = database.value("select current_database()") + "_latin";
        database.execute("create database " + name + " encoding 'LATIN1' template template0 locale 'C'");

        List<String> lines =
                linesToRun(new TestDatabase(database.url() + "_latin", database.username(), database.password()));

        assertThat(lines).singleElement().asString().startsWith("create database " + name + "_utf8");
        database.execute(lines.get(0));
    }

    private static List<String> linesToRun(TestDatabase unfit) {
        Throwable refusal = NestedExceptionUtils.getMostSpecificCause(
                catchThrowable(() -> LiveTaintd.on(unfit).close()));
        return refusal.getMessage()
                .lines()
                .filter(line -> line.startsWith("    "))
                .map(String::strip)
                .toList();
    }

    private static void assertIsShutOut(Api old) {
        assertThat(old.post("/v1/nodes", Map.of("name", "late"))
                        .expect(503)
                        .path("type")
                        .asString())
                .endsWith(":superseded");
        assertThat(old.get("/v1/nodes").header("Retry-After")).isNotNull();
        old.get("/actuator/health/readiness").expect(503);
        old.get("/actuator/health/liveness").ok();
    }
}
