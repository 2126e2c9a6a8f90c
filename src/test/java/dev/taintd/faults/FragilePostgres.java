package dev.taintd.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.local.postgres.PostgresSettings;
import dev.taintd.local.postgres.PrivatePostgres;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A PostgreSQL of the test's own, with durable settings, that it may crash and freeze. It keeps its port. */
final class FragilePostgres implements AutoCloseable {

    private final Path home = Files.createTempDirectory("taintd-faults-");
    private final Path pidFile = home.resolve("postgres").resolve("postmaster.pid");
    private final int port = RunningJar.freePort();
    private PrivatePostgres server;

    FragilePostgres() throws IOException {
        start();
    }

    void start() {
        server = PrivatePostgres.start(
                new PostgresSettings(home.toString(), new PostgresSettings.Server(null, port, Map.of())));
    }

    int port() {
        return port;
    }

    TestDatabase direct() {
        return at(port);
    }

    TestDatabase behind(Proxy proxy) {
        return at(proxy.port());
    }

    /** kill -9 of all its processes. */
    void crash() throws IOException {
        signal("KILL");
        // Or closing would wait for a postmaster that is dead and that nobody has reaped yet.
        Files.delete(pidFile);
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
        server.close();
        FileSystemUtils.deleteRecursively(home);
    }

    private TestDatabase at(int entrance) {
        return new TestDatabase(
                "jdbc:postgresql://127.0.0.1:" + entrance + "/postgres", server.getUsername(), server.getPassword());
    }

    /** The postmaster is stopped first, so that it forks no process which the signal would miss. */
    private void signal(String name) throws IOException {
        ProcessHandle postmaster = ProcessHandle.of(
                        Long.parseLong(Files.readAllLines(pidFile).get(0)))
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
