package dev.taintd.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Other programs that tests drive. Where one is missing its test is skipped, which .ci/run counts as a failure. */
public final class Programs {
    private Programs() {}

    /** Its full path. */
    public static String need(String name) {
        return onPath(name).findFirst().orElseGet(() -> Assumptions.abort(name + " is not on the PATH"));
    }

    static Stream<String> onPath(String name) {
        return Stream.of((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .map(Path::toString);
    }

    /** What a command printed. It must succeed. */
    public static String run(ProcessBuilder command) throws IOException {
        Process process = command.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue())
                .as("%s%nprinted %s", command.command(), output)
                .isZero();
        return output;
    }

    /** What a script printed, its errors included. Every line must succeed. */
    public static String bash(String script, Path folder, Map<String, String> variables) throws IOException {
        ProcessBuilder shell = new ProcessBuilder(need("bash"), "-e", "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment().putAll(variables);
        return run(shell);
    }

    /** The shell block of a manual's page that holds these words. */
    public static String blockOf(String page, String words) throws IOException {
        return Pattern.compile("```sh\n([^`]*)```")
                .matcher(Files.readString(Path.of(page)))
                .results()
                .map(block -> block.group(1))
                .filter(script -> script.contains(words))
                .findFirst()
                .orElseThrow();
    }
}
