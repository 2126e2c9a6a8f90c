package dev.taintd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.taintd.support.Api;
import dev.taintd.support.NeedsPrograms;
import dev.taintd.support.Programs;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/**
 * The Dockerfile, replayed without a Docker engine: each stage is a folder that gets only what is copied into it, and the
 * commands run on the JDK in $IMAGE_JAVA_HOME.
 */
@NeedsPrograms
@EnabledOnOs(value = OS.LINUX, disabledReason = "the image's commands are for Linux")
class ImageIT {
    private final Map<String, String> variables = new HashMap<>();
    private String entryPoint;
    private String healthCheck;

    @Test
    void itsStepsBuildATaintdThatPassesItsHealthCheck(@TempDir Path root) throws IOException {
        String java = System.getenv("IMAGE_JAVA_HOME");
        assumeThat(java).as("IMAGE_JAVA_HOME, which names a JDK 25").isNotNull();
        String busybox = Programs.need("busybox");
        variables.putAll(Map.of("JAVA_HOME", java, "PATH", java + "/bin:" + System.getenv("PATH")));
        Path app = build(root);

        String port = Integer.toString(RunningJar.freePort());
        variables.putAll(TestDatabase.create().environment());
        // Compose hands the client's proxy to every container. Nothing listens at this one.
        variables.putAll(Map.of(
                "SERVER_PORT",
                port,
                "SERVER_ADDRESS",
                "127.0.0.1",
                "http_proxy",
                "http://127.0.0.1:" + RunningJar.freePort()));
        String printed =
                Programs.bash("""
                JAVA_TOOL_OPTIONS=-XX:AOTMode=on %s &
                trap 'kill $!; wait' EXIT
                for attempt in $(seq 120); do %s %s 2>/dev/null && echo healthy && break; sleep 1; done
                """.formatted(entryPoint, busybox, healthCheck.replace("8080", port)), app, variables);

        assertThat(printed.lines()).contains("healthy");
    }

    /** Gives the last stage's working directory. */
    private Path build(Path root) throws IOException {
        Path here = root;
        for (String line : Files.readString(Path.of("Dockerfile"))
                .replace("\\\n", "")
                .lines()
                .toList()) {
            String[] words = line.split(" +", 2);
            switch (words[0]) {
                case "WORKDIR" -> here = Files.createDirectory(Path.of(root + words[1]));
                case "COPY" -> copy(words[1].split(" ", -1), root, here);
                case "RUN" -> Programs.bash(words[1], here, variables);
                case "ENTRYPOINT" -> entryPoint = command(words[1]);
                case "HEALTHCHECK" -> healthCheck = command(words[1]);
                default -> assertThat(words[0]).isIn("", "#", "FROM", "USER", "EXPOSE", "ENV");
            }
        }
        return here;
    }

    private static void copy(String[] words, Path root, Path here) throws IOException {
        Path source = words[0].startsWith("--from=") ? Path.of(root + words[1]) : Path.of(words[0]);
        Path target = here.resolve(words[words.length - 1]);
        FileSystemUtils.copyRecursively(
                source, Files.isDirectory(source) ? target : target.resolve(source.getFileName()));
    }

    private static String command(String execForm) {
        return Api.JSON
                .readTree(execForm.substring(execForm.indexOf('[')))
                .valueStream()
                .map(JsonNode::asString)
                .collect(Collectors.joining(" "));
    }
}
