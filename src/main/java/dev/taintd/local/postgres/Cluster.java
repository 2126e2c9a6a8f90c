package dev.taintd.local.postgres;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.util.FileSystemUtils;

/** The database files in a data directory, and the PostgreSQL programs that create, start and stop them. */
record Cluster(DataDirectory directory, Installation installation, Account account) {

    static final String USER = "taintd";

    private static final String LOG = "server.log";
    private static final String DRAFT = "postgres.new-";

    /** Shows in the server's command line, and tells a server that taintd started from any other. */
    private static final String MARK = "cluster_name=taintd";

    /** Builds the database aside and moves it in whole, so that an interrupted first start leaves no half of one. */
    void create() throws IOException {
        try (var abandoned = Files.newDirectoryStream(directory.root(), DRAFT + "*")) {
            for (Path draft : abandoned) {
                FileSystemUtils.deleteRecursively(draft);
            }
        }
        Path draft = Files.createTempDirectory(directory.root(), DRAFT);
        directory.createPassword();
        account.take(draft);
        account.take(directory.passwordFile());
        Command.Exited initdb = new Command(account.words(
                        installation.program("initdb"),
                        "--username=" + USER,
                        "--pwfile=" + directory.passwordFile(),
                        "--auth=scram-sha-256",
                        "--encoding=UTF8",
                        "--locale=C",
                        "--data-checksums"))
                .on(draft)
                .run();
        if (!initdb.succeeded()) {
            throw new FailureAnalyzedException(
                    "initdb could not create a database in %s:%n%s".formatted(directory.root(), initdb.output()),
                    "Mend the cause, or choose another taintd.data-dir.");
        }
        directory.adopt(draft);
    }

    /** Returns once the server takes connections, after recovery if the last one crashed. */
    void start(int port, Map<String, String> parameters) throws IOException {
        account.take(directory.cluster());
        clearLastServer();
        Path log = directory.cluster().resolve(LOG);
        Files.deleteIfExists(log);
        String options = parameters.entrySet().stream()
                .map(parameter -> "-c " + quoted(parameter.getKey() + "=" + parameter.getValue()) + " ")
                .collect(Collectors.joining(
                        "", "", "-h 127.0.0.1 -c unix_socket_directories= -p " + port + " -c " + MARK));
        Command.Exited started = new Command(pgCtl("start", "--timeout=600", "--log=" + LOG, "--options=" + options))
                .on(directory.cluster())
                .run();
        if (!started.succeeded()) {
            String cause = Files.exists(log) ? Files.readString(log, StandardCharsets.ISO_8859_1) : started.output();
            throw new FailureAnalyzedException(
                    "%s did not start on %s:%n%s".formatted(installation, directory.cluster(), cause.strip()),
                    "Mend the cause and start taintd again.");
        }
    }

    /**
     * Starts a shell that stops the server when its input ends. taintd holds the other end of that pipe, so the kernel
     * closes it however taintd dies. It ignores the terminal's signals: the database must outlast a graceful shutdown.
     */
    Process startWatchdog() throws IOException {
        List<String> words =
                new ArrayList<>(List.of("sh", "-c", "trap '' HUP INT TERM; read -r _; exec \"$@\"", "taintd-watchdog"));
        words.addAll(stop());
        return new Command(words).on(directory.cluster()).start();
    }

    /** Deals with the pid file of a server that did not stop: its process may be gone, an orphan, or a stranger. */
    private void clearLastServer() throws IOException {
        Path pidFile = directory.cluster().resolve("postmaster.pid");
        List<String> lines;
        try {
            lines = Files.readAllLines(pidFile);
        } catch (NoSuchFileException stoppedCleanly) {
            return;
        }
        boolean writtenHere = lines.size() > 1
                && lines.get(0).matches("\\d+")
                && lines.get(1).equals(directory.cluster().toString());
        String process = !writtenHere
                ? ""
                : ProcessHandle.of(Long.parseLong(lines.get(0)))
                        .flatMap(handle -> handle.info().commandLine())
                        .orElse("");
        if (process.contains(MARK)) {
            // Its outcome does not matter: the watchdog may be ahead of us, and starting checks the file again.
            new Command(stop()).on(directory.cluster()).run();
        } else if (process.matches("(.*/)?(postgres|postmaster)( .*)?")) {
            throw DataDirectory.inUse(directory.root(), "a PostgreSQL server, process " + lines.get(0));
        } else {
            // PostgreSQL still refuses to start while any process is attached to this cluster's shared memory.
            Files.deleteIfExists(pidFile);
        }
    }

    private List<String> stop() {
        return pgCtl("stop", "--mode=fast");
    }

    private List<String> pgCtl(String... arguments) {
        List<String> words = new ArrayList<>(account.words(installation.program("pg_ctl"), "--wait", "--silent"));
        words.addAll(List.of(arguments));
        return words;
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
