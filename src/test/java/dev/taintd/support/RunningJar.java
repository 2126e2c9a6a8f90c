package dev.taintd.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * target/taintd.jar in a process of its own, on one loopback port over all its restarts. Its output is kept in
 * target/jar-logs.
 *
 * <pre>{@code try (RunningJar jar = RunningJar.on(TestDatabase.create(), "--taintd.placement.enabled=false").start())}</pre>
 */
public final class RunningJar implements AutoCloseable {

    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final Path JAR = Path.of("target", "taintd.jar").toAbsolutePath();
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final int port = freePort();
    private final Path log = JAR.resolveSibling("jar-logs").resolve(port + "-" + System.currentTimeMillis() + ".log");
    private final List<String> arguments = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private Process process;

    private List<String> jvmOptions = List.of();
    private boolean stock;

    private RunningJar() {}

    /** Not yet started. With no {@code --spring.datasource.url} it runs a private database. */
    public static RunningJar with(String... arguments) {
        RunningJar jar = new RunningJar();
        jar.arguments.addAll(List.of(arguments));
        return jar;
    }

    /** Not yet started. */
    public static RunningJar on(TestDatabase database, String... arguments) {
        RunningJar jar = with(arguments);
        jar.arguments.addAll(database.arguments());
        return jar;
    }

    public RunningJar environment(Map<String, String> variables) {
        environment.putAll(variables);
        return this;
    }

    public RunningJar jvmOptions(String... more) {
        jvmOptions = List.of(more);
        return this;
    }

    /** As users run it, and not as a {@link QuickStart}. */
    public RunningJar withStockJvm() {
        stock = true;
        return this;
    }

    /** Starts it, the first time or again, and waits until it is ready. */
    public RunningJar start() {
        return launch().awaitReady();
    }

    /** Starts it without waiting, so that several can start side by side. */
    public RunningJar launch() {
        assertThat(JAR).as("the jar, which `mvn package` builds").exists();
        List<String> command = new ArrayList<>(List.of(JAVA, "-Xmx512m"));
        command.addAll(jvmOptions);
        command.addAll(stock ? List.of("-jar", JAR.toString()) : QuickStart.of(JAR));
        command.add("--server.port=" + port);
        command.addAll(arguments);
        try {
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(Files.createDirectories(log.getParent()).toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.appendTo(log.toFile()));
            builder.environment().putAll(environment);
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        return this;
    }

    public RunningJar awaitReady() {
        await("taintd to be ready; see " + log).atMost(PATIENCE).until(() -> !process.isAlive() || isReady());
        assertThat(process.isAlive())
                .withFailMessage(() -> "taintd did not start:\n" + log())
                .isTrue();
        return this;
    }

    /** Starts a taintd that must refuse to, and gives what it said. */
    public String refusal() {
        launch();
        await("taintd to refuse; see " + log).atMost(PATIENCE).until(() -> !process.isAlive() || isReady());
        assertThat(process.isAlive()).as("taintd started").isFalse();
        assertThat(process.exitValue()).as("the exit status").isNotZero();
        return log();
    }

    public boolean isReady() {
        try {
            Api probe = api().withTimeout(Duration.ofSeconds(5));
            return probe.get("/actuator/health/readiness").status() == 200;
        } catch (UncheckedIOException notListening) {
            return false;
        }
    }

    public Api api() {
        return Api.onPort(port);
    }

    public int port() {
        return port;
    }

    public long pid() {
        return process.pid();
    }

    /** Everything that it has printed, over all its starts. */
    public String log() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** kill -9. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** A graceful shutdown. */
    public void stop() {
        process.destroy();
        await("taintd to stop; see " + log).atMost(PATIENCE).until(() -> !process.isAlive());
    }

    /** kill -9, then a start. */
    public void restart() {
        kill();
        start();
    }

    public void freeze() {
        signal("STOP");
    }

    public void thaw() {
        signal("CONT");
    }

    @Override
    public void close() {
        if (process != null) {
            kill();
        }
    }

    private void signal(String name) {
        try {
            Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid()).start();
            assertThat(kill.onExit().join().exitValue()).as("kill -%s", name).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Below the range that the system hands out, so that no connection takes it during a restart. */
    public static int freePort() {
        while (true) {
            int candidate = ThreadLocalRandom.current().nextInt(20_000, 32_768);
            try (ServerSocket socket = new ServerSocket(candidate, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException taken) {
                // Try another.
            }
        }
    }
}
