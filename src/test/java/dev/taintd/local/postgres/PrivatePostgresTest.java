package dev.taintd.local.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taintd.support.RunningJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

@Tag("slow")
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the private database does not run there")
class PrivatePostgresTest {

    /** Closed to other users, as a home directory is, and with a name that needs quoting. */
    private static Path dataDir;

    @BeforeAll
    static void createDatabase(@TempDir Path closed) throws IOException {
        dataDir = closed.resolve("taintd's data");
        try (PrivatePostgres postgres = start(dataDir)) {
            sql(postgres).sql("create table kept as select 'a fact' as fact").update();
        }
    }

    @Test
    void commitsToDiskAndKeepsItsDataOverARestart() throws IOException {
        try (PrivatePostgres postgres = start(dataDir)) {
            assertThat(value(postgres, "show fsync")).isEqualTo("on");
            assertThat(value(postgres, "show synchronous_commit")).isEqualTo("on");
            assertThat(value(postgres, "select fact from kept")).isEqualTo("a fact");
        }
        assertThat(pidFile()).doesNotExist();
    }

    @Test
    void admitsOnlyThoseWhoCanReadThePassword() throws IOException {
        try (PrivatePostgres postgres = start(dataDir)) {
            assertThatThrownBy(() -> DriverManager.getConnection(postgres.getJdbcUrl(), "taintd", "a guess"))
                    .hasMessageContaining("password authentication failed");
            assertThat(value(postgres, "show listen_addresses")).isEqualTo("127.0.0.1");
            assertThat(value(postgres, "show unix_socket_directories")).isEmpty();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(dataDir.resolve("password"))))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void refusesADirectoryInUseAndLeavesItsServerAlone() throws IOException {
        try (PrivatePostgres first = start(dataDir)) {
            assertThatThrownBy(() -> start(dataDir)).hasMessageContaining("in use by another taintd");
            assertThat(value(first, "select fact from kept")).isEqualTo("a fact");
        }
    }

    @Test
    void replacesAServerThatOutlivedItsTaintd() throws IOException {
        try (DataDirectory directory = DataDirectory.hold(dataDir)) {
            Installation installation = PrivatePostgres.choose(directory, null);
            new Cluster(directory, installation, Account.toRun(installation, dataDir))
                    .start(RunningJar.freePort(), Map.of());
        }
        String orphan = Files.readAllLines(pidFile()).get(0);

        try (PrivatePostgres postgres = start(dataDir)) {
            assertThat(value(postgres, "select fact from kept")).isEqualTo("a fact");
            assertThat(Files.readAllLines(pidFile()).get(0)).isNotEqualTo(orphan);
        }
    }

    @Test
    void sparesAProcessThatTookTheServersIdAfterAReboot() throws IOException {
        Process stranger = new ProcessBuilder("cat").start();
        try {
            Files.write(
                    pidFile(),
                    List.of(
                            "" + stranger.pid(),
                            pidFile().getParent().toRealPath().toString()));
            try (PrivatePostgres postgres = start(dataDir)) {
                assertThat(value(postgres, "select fact from kept")).isEqualTo("a fact");
            }
            assertThat(stranger.isAlive()).isTrue();
        } finally {
            stranger.destroy();
        }
    }

    @Test
    void saysWhyTheServerDidNotStart() {
        var settings = new PostgresSettings(
                dataDir.toString(), new PostgresSettings.Server(null, 0, Map.of("shared_bufers", "it's $HOME")));

        assertThatThrownBy(() -> PrivatePostgres.start(settings))
                .hasMessageContaining("unrecognized configuration parameter \"shared_bufers\"");
    }

    @Test
    void refusesADatabaseOfAnotherMajorVersion(@TempDir Path other) throws IOException {
        Path version = Files.createDirectory(other.resolve("postgres")).resolve("PG_VERSION");
        Files.writeString(version, "99\n");

        assertThatThrownBy(() -> start(other)).hasMessageContaining("written by PostgreSQL 99");
        assertThat(version).hasContent("99");
    }

    @Test
    void saysHowToGetADatabaseWhenThereAreNoBinaries(@TempDir Path empty) {
        var settings =
                new PostgresSettings(empty.toString(), new PostgresSettings.Server(empty.toString(), 0, Map.of()));

        assertThatThrownBy(() -> PrivatePostgres.start(settings)).hasMessageContaining("needs PostgreSQL 15 or newer");
    }

    @Test
    void runsOnTheBinariesFromMavenCentral(@TempDir Path home) throws IOException {
        Installation bundled = BundledBinaries.in(home.resolve("binaries")).orElseThrow();
        var settings = new PostgresSettings(
                home.toString(), new PostgresSettings.Server(bundled.bin().toString(), 0, Map.of()));

        try (PrivatePostgres postgres = PrivatePostgres.start(settings)) {
            assertThat(value(postgres, "show server_version")).startsWith(bundled.major() + ".");
        }
    }

    private static Path pidFile() {
        return dataDir.resolve("postgres/postmaster.pid");
    }

    private static PrivatePostgres start(Path directory) {
        return PrivatePostgres.start(PostgresSettings.in(directory));
    }

    private static String value(PrivatePostgres postgres, String query) {
        return sql(postgres).sql(query).query(String.class).single();
    }

    private static JdbcClient sql(PrivatePostgres postgres) {
        return JdbcClient.create(
                new DriverManagerDataSource(postgres.getJdbcUrl(), postgres.getUsername(), postgres.getPassword()));
    }
}
