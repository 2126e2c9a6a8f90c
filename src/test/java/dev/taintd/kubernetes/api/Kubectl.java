package dev.taintd.kubernetes.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Programs;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The real kubectl, from PATH, with no configuration but its flags. */
record Kubectl(List<String> flags) {

    record Run(String command, int status, String out, String err) {}

    static Kubectl at(String server) {
        return new Kubectl(List.of("--server=" + server));
    }

    Kubectl with(String... more) {
        return new Kubectl(Stream.concat(flags.stream(), Stream.of(more)).toList());
    }

    /** What a command that must succeed printed. */
    String ok(String line, String... documents) {
        Run run = run(line, documents);
        assertThat(run.status()).as("%s", run).isZero();
        return run.out().strip();
    }

    /** What a command that must fail complained. */
    String refused(String line, String... documents) {
        Run run = run(line, documents);
        assertThat(run.status()).as("%s", run).isNotZero();
        return run.err();
    }

    /** @param line its arguments, divided by spaces */
    Run run(String line, String... documents) {
        Process process = start(line);
        try {
            try (OutputStream in = process.getOutputStream()) {
                in.write(String.join("\n---\n", documents).getBytes(StandardCharsets.UTF_8));
            }
            CompletableFuture<String> err = CompletableFuture.supplyAsync(
                    () -> text(process.errorReader().lines()));
            String out = text(process.inputReader().lines());
            return new Run(line, process.onExit().join().exitValue(), out, err.join());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A command that hangs is ended after two minutes. */
    Process start(String line) {
        Path home = Path.of("target", "kubectl").toAbsolutePath();
        List<String> command = new ArrayList<>(List.of(Programs.need("kubectl"), "--cache-dir=" + home));
        command.addAll(flags);
        command.addAll(List.of(line.split(" ", -1)));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("KUBECONFIG", home.resolve("no-config").toString());
        try {
            Process process = builder.start();
            CompletableFuture.delayedExecutor(2, TimeUnit.MINUTES).execute(process::destroyForcibly);
            return process;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String text(Stream<String> lines) {
        return lines.collect(Collectors.joining("\n"));
    }
}
