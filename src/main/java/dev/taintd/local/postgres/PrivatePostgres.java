package dev.taintd.local.postgres;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.boot.jdbc.autoconfigure.JdbcConnectionDetails;

/** A real PostgreSQL server with stock, durable settings that lives exactly as long as this object or this process. */
public final class PrivatePostgres implements JdbcConnectionDetails, AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(PrivatePostgres.class);

    private final DataDirectory directory;
    private final Process watchdog;
    private final int port;
    private final String password;

    private PrivatePostgres(DataDirectory directory, PostgresSettings.Server settings) throws IOException {
        this.directory = directory;
        Installation installation = choose(directory, settings.binDir());
        Cluster cluster = new Cluster(directory, installation, Account.toRun(installation, directory.root()));
        if (directory.major().isEmpty()) {
            cluster.create();
        }
        password = directory.password();
        port = settings.port() == 0 ? freePort() : settings.port();
        cluster.start(port, settings.parameters());
        watchdog = cluster.startWatchdog();
        log.info("{} keeps the data in {}, on 127.0.0.1:{}", installation, directory.root(), port);
    }

    /** Starts the server, creating its database on the first run. */
    public static PrivatePostgres start(PostgresSettings settings) {
        if (System.getProperty("os.name").startsWith("Windows")) {
            throw new FailureAnalyzedException(
                    "No database is configured, and the private one does not run on Windows.",
                    "Set spring.datasource.url, run `docker compose up`, or start taintd in WSL.");
        }
        Path dataDir = Path.of(settings.dataDir()).toAbsolutePath();
        try {
            DataDirectory directory = DataDirectory.hold(dataDir);
            try {
                return new PrivatePostgres(directory, settings.postgres());
            } catch (IOException | RuntimeException e) {
                directory.close();
                throw e;
            }
        } catch (IOException e) {
            throw new FailureAnalyzedException(
                    "The data directory %s cannot be used: %s".formatted(dataDir, e),
                    "Point taintd.data-dir at a folder that this user may write.",
                    e);
        }
    }

    /** The newest server that can open the directory's database. */
    static Installation choose(DataDirectory directory, @Nullable String binDir) throws IOException {
        OptionalInt written = directory.major();
        Predicate<Installation> suits = candidate -> candidate.major() >= Installation.OLDEST_SUPPORTED
                && written.orElse(candidate.major()) == candidate.major();
        List<Installation> installed = binDir == null
                ? Installation.onThisMachine()
                : Installation.in(Path.of(binDir)).stream().toList();
        Optional<Installation> chosen = installed.stream().filter(suits).findFirst();
        if (chosen.isEmpty() && binDir == null) {
            chosen = BundledBinaries.in(directory.binaries()).filter(suits);
        }
        if (chosen.isPresent()) {
            return chosen.get();
        }
        String found = "Found %s: %s."
                .formatted(
                        binDir == null ? "on this machine" : "in " + binDir, installed.isEmpty() ? "none" : installed);
        if (written.isPresent()) {
            throw new FailureAnalyzedException(
                    "The database in %s was written by PostgreSQL %d, and no other major version can open it. %s"
                            .formatted(directory.root(), written.getAsInt(), found),
                    "Install PostgreSQL %d (taintd.postgres.bin-dir names its folder), or choose another taintd.data-dir."
                            .formatted(written.getAsInt()));
        }
        throw new FailureAnalyzedException(
                "No database is configured, and a private one needs PostgreSQL %d or newer. %s"
                        .formatted(Installation.OLDEST_SUPPORTED, found),
                """
                Do one of these:
                  - install it: `apt install postgresql`, `brew install postgresql@17` or `conda install postgresql`
                  - name a database with spring.datasource.url, .username and .password
                  - run `docker compose up` or `mvn spring-boot:run` in taintd's source, which bring their own""");
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public int port() {
        return port;
    }

    @Override
    public String getJdbcUrl() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    @Override
    public String getUsername() {
        return Cluster.USER;
    }

    @Override
    public String getPassword() {
        return password;
    }

    /** Stops the server and waits until it has. */
    @Override
    public void close() throws IOException {
        try (directory) {
            Command.Exited stopped = Command.finish(watchdog);
            if (!stopped.succeeded()) {
                log.warn("Stopping PostgreSQL failed: {}", stopped.output());
            }
        }
    }
}
