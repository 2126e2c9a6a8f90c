package dev.taintd.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.local.postgres.PostgresSettings;
import dev.taintd.local.postgres.PrivatePostgres;
import dev.taintd.support.PostgresClient;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;
import org.springframework.util.FileSystemUtils;

/** A PostgreSQL of the test's own, with durable settings, that it may crash, freeze and fail over. It has two ports, used in turn. */
final class FragilePostgres implements AutoCloseable {
    private final Path root = Files.createTempDirectory("taintd-faults-");
    private final List<Integer> ports = List.of(RunningJar.freePort(), RunningJar.freePort());
    private int failovers;
    private PrivatePostgres server;
    private PrivatePostgres standby;

    FragilePostgres() throws IOException {
        assumeThat(OS.WINDOWS.isCurrentOs())
                .as("faults are sent as Unix signals")
                .isFalse();
        start();
    }

    void start() {
        server = start(failovers);
    }

    List<Integer> ports() {
        return ports;
    }

    TestDatabase direct() {
        return at("127.0.0.1:" + port(failovers) + "/postgres");
    }

    TestDatabase behind(Proxy proxy) {
        return at("127.0.0.1:" + proxy.ports().get(0) + "/postgres");
    }

    /** By the URL that the manual gives for a replicated PostgreSQL. */
    TestDatabase bothBehind(Proxy proxy) {
        return at(proxy.ports().stream()
                .map(port -> "127.0.0.1:" + port)
                .collect(Collectors.joining(",", "", "/postgres?targetServerType=primary")));
    }

    /** Returns once it streams, and for a synchronous one, once commits wait for it. */
    TestDatabase addStandby(boolean synchronous) throws IOException {
        Path home = Files.createDirectory(home(failovers + 1));
        Files.copy(home(failovers).resolve("password"), home.resolve("password"));
        new PostgresClient(direct())
                .run("pg_basebackup --pgdata=postgres --write-recovery-conf --checkpoint=fast --no-sync", home);
        standby = start(failovers + 1);
        if (synchronous) {
            direct().execute("alter system set synchronous_standby_names = '*'");
            direct().execute("select pg_reload_conf()");
        }
        await("the standby to stream")
                .atMost(Load.PATIENCE)
                .until(() -> direct().value(
                                "select coalesce(max(state || ' ' || sync_state), '') from pg_stat_replication")
                        .equals(synchronous ? "streaming sync" : "streaming async"));
        return at("127.0.0.1:" + port(failovers + 1) + "/postgres");
    }

    /** Kills the primary for good, and promotes the standby. */
    void failOver() throws IOException {
        crash();
        server = standby;
        standby = null;
        failovers++;
        assertThat(direct().value("select pg_promote()::text")).isEqualTo("true");
        FileSystemUtils.deleteRecursively(home(failovers - 1));
    }

    /** kill -9 of all its processes. */
    void crash() throws IOException {
        signal("KILL");
        // Or closing would wait for a postmaster that is dead and that nobody has reaped yet.
        Files.delete(pidFile());
        server.close();
    }

    void freeze() throws IOException {
        signal("STOP");
    }

    void thaw() throws IOException {
        signal("CONT");
    }

    @Override
    public void close() throws IOException {
        if (standby != null) {
            standby.close();
        }
        server.close();
        FileSystemUtils.deleteRecursively(root);
    }

    private PrivatePostgres start(int generation) {
        return PrivatePostgres.start(new PostgresSettings(
                home(generation).toString(), new PostgresSettings.Server(null, port(generation), Map.of())));
    }

    private Path home(int generation) {
        return root.resolve("server-" + generation);
    }

    private int port(int generation) {
        return ports.get(generation % 2);
    }

    private Path pidFile() {
        return home(failovers).resolve("postgres/postmaster.pid");
    }

    private TestDatabase at(String address) {
        return new TestDatabase("jdbc:postgresql://" + address, server.getUsername(), server.getPassword());
    }

    /** The postmaster is stopped first, so that it forks no process which the signal would miss. */
    private void signal(String name) throws IOException {
        ProcessHandle postmaster = ProcessHandle.of(
                        Long.parseLong(Files.readAllLines(pidFile()).get(0)))
                .orElseThrow();
        assertThat(kill("STOP", Stream.of(postmaster))).isZero();
        // A backend may end by itself meanwhile, so this one is allowed to miss.
        kill(name, postmaster.children());
        assertThat(kill(name, Stream.of(postmaster))).isZero();
    }

    private static int kill(String signal, Stream<ProcessHandle> processes) throws IOException {
        String pids = processes.map(process -> Long.toString(process.pid())).collect(Collectors.joining(" "));
        return new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pids)
                .start()
                .onExit()
                .join()
                .exitValue();
    }
}
