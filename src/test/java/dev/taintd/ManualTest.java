package dev.taintd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.LiveTaintd;
import dev.taintd.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * Runs the manual's commands against a taintd. A shell block that calls taintd is run; a text or JSON block right after
 * it must be found in what its last line printed, where "…" stands for any value.
 */
class ManualTest {

    private static final Pattern BLOCK =
            Pattern.compile("```sh\n(?<script>[^`]*)```(?:\n\n```(?<kind>json|text)\n(?<expected>[^`]*)```)?");
    private static final String ADDRESS = "localhost:8080";

    private final LiveTaintd taintd = LiveTaintd.shared().emptied();

    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the manual's commands are for a Unix shell")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "README.md",
                "docs/api.md",
                "docs/recipes.md",
                "docs/previews.md",
                "docs/drains.md",
                "docs/alerts.md"
            })
    void itsCommandsGiveTheAnswersThatItShows(String page, @TempDir Path folder) throws IOException {
        Programs.need("curl");
        Files.createSymbolicLink(folder.resolve("examples"), Path.of("examples").toAbsolutePath());
        int checked = 0;
        for (Matcher block = BLOCK.matcher(Files.readString(Path.of(page))); block.find(); ) {
            if (!block.group("script").contains(ADDRESS)) {
                continue;
            }
            List<String> answers = run(block.group("script"), folder);
            String last = answers.get(answers.size() - 1);
            assertThat(block.group("kind") == null ? answers : answers.subList(0, answers.size() - 1))
                    .noneMatch(answer -> answer.contains("urn:taintd:problem"));
            if ("text".equals(block.group("kind"))) {
                assertThat(last.lines())
                        .containsSubsequence(block.group("expected").lines().toList());
                checked++;
            } else if ("json".equals(block.group("kind"))) {
                assertThat(shows(Api.JSON.readTree(last), Api.JSON.readTree(block.group("expected"))))
                        .as("%s%nprinted %s", block.group(), last)
                        .isTrue();
                checked++;
            }
        }
        assertThat(checked).isGreaterThan(1);
    }

    @Test
    void everyLinkLeadsToAFileAndEveryPageIsInTheReadme() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("docs"))) {
            List<Path> pages =
                    files.filter(file -> file.toString().endsWith(".md")).toList();
            assertThat(links(Path.of("README.md"))).containsAll(pages).allMatch(Files::exists);
            for (Path page : pages) {
                assertThat(links(page)).as("the links of %s", page).allMatch(Files::exists);
            }
        }
    }

    private static List<Path> links(Path page) throws IOException {
        return Pattern.compile("]\\(([^):#]+)[)#]")
                .matcher(Files.readString(page))
                .results()
                .map(link -> page.resolveSibling(link.group(1)).normalize())
                .toList();
    }

    /** What each curl printed. */
    private List<String> run(String script, Path folder) throws IOException {
        String separated = "curl() { command curl --noproxy '*' \"$@\"; printf '\\0'; }\n"
                + script.replace(ADDRESS, "127.0.0.1:" + taintd.port());
        String output = Programs.bash(separated, folder, Map.of());
        return List.of(output.substring(0, output.length() - 1).split("\0", -1));
    }

    /** Objects may have more fields and lists more entries, but an empty list must be empty. */
    private static boolean shows(JsonNode actual, JsonNode expected) {
        if (expected.isObject()) {
            return expected.propertyStream().allMatch(field -> shows(actual.path(field.getKey()), field.getValue()));
        }
        if (expected.isArray() && !expected.isEmpty()) {
            return expected.valueStream()
                    .allMatch(entry -> actual.valueStream().anyMatch(candidate -> shows(candidate, entry)));
        }
        return actual.equals(expected)
                || (!actual.isMissingNode() && expected.toString().equals("\"…\""));
    }
}
