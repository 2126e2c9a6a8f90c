package dev.taintd.local.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;

/** A program to run, out of reach of the user's own PostgreSQL variables. */
final class Command {

    record Exited(boolean succeeded, String output) {}

    private final ProcessBuilder builder;

    public Command(List<String> words) {
        builder = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .directory(Path.of("/").toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        // PostgreSQL refuses to start under a locale that is named but not installed.
        builder.environment().put("LC_ALL", "C");
    }

    /** Names the cluster in the environment, since pg_ctl passes its arguments through a shell. */
    Command on(Path cluster) {
        builder.directory(cluster.toFile()).environment().put("PGDATA", cluster.toString());
        return this;
    }

    Process start() throws IOException {
        return builder.start();
    }

    Exited run() throws IOException {
        return finish(start());
    }

    /** Whether the program exists and exits with 0. */
    boolean succeeds() {
        try {
            return run().succeeded();
        } catch (IOException notInstalled) {
            return false;
        }
    }

    /** Ends the process's input and waits for it. */
    static Exited finish(Process process) throws IOException {
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        try {
            return new Exited(process.waitFor() == 0, output.strip());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for process " + process.pid());
        }
    }
}
