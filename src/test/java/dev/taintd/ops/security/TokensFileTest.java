package dev.taintd.ops.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taintd.access.Caller;
import dev.taintd.access.Role;
import dev.taintd.model.Selector;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

class TokensFileTest {
    private static final String SECRET = "a-secret-of-sixteen-letters";
    private static final String GOOD =
            "- name: ci\n  role: platform,node\n  nodes: pool=ci\n  taint-keys: [full]\n  token: " + SECRET + "\n";
    private static final String ADMIN_SECRET = "another-sixteen-letters";
    private static final String ADMIN = "- {name: admin, role: operator, token: " + ADMIN_SECRET + "}\n";

    private Path file;

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        file = folder.resolve("tokens.yaml");
    }

    static Stream<byte[]> asPeopleSaveIt() {
        return Stream.of(
                GOOD.getBytes(UTF_8),
                ("\uFEFF" + GOOD.replace("\n", "\r\n")).getBytes(UTF_8),
                GOOD.getBytes(StandardCharsets.UTF_16),
                ("---\n# CI\n"
                                + GOOD.replace("platform,node", "[node, platform]")
                                        .replace("taint-keys", "taintKeys"))
                        .getBytes(UTF_8));
    }

    @ParameterizedTest
    @MethodSource("asPeopleSaveIt")
    void itGivesTheRolesAndLimits(byte[] saved) throws IOException {
        Files.write(file, saved);

        assertThat(new TokensFile(file, List.of()).caller(SECRET))
                .contains(new Caller(
                        "ci", Set.of(Role.PLATFORM, Role.NODE), Set.of(), Set.of("full"), Selector.parse("pool=ci")));
    }

    static Stream<Arguments> faultyFiles() {
        return Stream.of(
                Arguments.of("", "one YAML list"),
                Arguments.of("- " + SECRET, "one YAML list"),
                Arguments.of("tokens:\n" + GOOD, "one YAML list"),
                Arguments.of(GOOD.replace("token: ", "token: \""), "not YAML at line"),
                Arguments.of(GOOD + GOOD, "entry[1].token is the same"));
    }

    @ParameterizedTest
    @MethodSource("faultyFiles")
    @ExtendWith(OutputCaptureExtension.class)
    void aFaultyFileIsLoggedWithoutItsTokensAndTheLastGoodOneStays(String faulty, String complaint, CapturedOutput log)
            throws IOException {
        Files.writeString(file, GOOD);
        TokensFile tokens = new TokensFile(file, List.of());

        Files.writeString(file, faulty);
        tokens.reload();

        assertThat(tokens.caller(SECRET)).isPresent();
        assertThatThrownBy(() -> TokensFile.read(file, List.of())).hasMessageContaining(complaint);
        assertThat(log.getAll()).doesNotContain(SECRET);
    }

    static Stream<Arguments> faultyEntries() {
        return Stream.of(
                Arguments.of("nodes:", "node:", "entry[0].node is not a field"),
                Arguments.of("pool=ci", "", "entry[0].nodes must be a label selector"),
                Arguments.of("pool=ci", "[pool=ci]", "entry[0].nodes"),
                Arguments.of("pool=ci", "{pool: ci}", "entry[0].nodes"),
                Arguments.of("pool=ci", "{}", "entry[0].nodes"),
                Arguments.of("pool=ci", "[]", "entry[0].nodes"),
                Arguments.of("[full]", "[]", "entry[0].taint-keys is empty"),
                Arguments.of("[full]", "null", "entry[0].taint-keys is empty"),
                Arguments.of("[full]", "{}", "entry[0].taint-keys"),
                Arguments.of("[full]", "{full: true}", "entry[0].taint-keys"),
                Arguments.of("platform,node", SECRET, "entry[0].role"));
    }

    @ParameterizedTest
    @MethodSource("faultyEntries")
    @ExtendWith(OutputCaptureExtension.class)
    void aFaultyEntryAllowsNothingAndTheOthersStay(String good, String slip, String complaint, CapturedOutput log)
            throws IOException {
        Files.writeString(file, GOOD + ADMIN);
        TokensFile tokens = new TokensFile(file, List.of());

        Files.writeString(file, GOOD.replace(good, slip) + ADMIN);
        tokens.reload();

        assertThatThrownBy(() -> TokensFile.read(file, List.of())).hasMessageContaining(complaint);
        assertThat(tokens.caller(SECRET)).isEmpty();
        assertThat(tokens.caller(ADMIN_SECRET)).isPresent();
        assertThat(log.getAll()).doesNotContain(SECRET);

        Files.writeString(file, GOOD + ADMIN);
        tokens.reload();
        assertThat(tokens.caller(SECRET)).isPresent();
    }

    @Test
    void aTokenIsRevokedAlthoughAnotherEntryIsFaulty() throws IOException {
        Files.writeString(file, GOOD + ADMIN);
        TokensFile tokens = new TokensFile(file, List.of());

        Files.writeString(file, ADMIN + "- {name: new}");
        tokens.reload();

        assertThat(tokens.caller(SECRET)).isEmpty();
        assertThat(tokens.caller(ADMIN_SECRET)).isPresent();
    }

    @Test
    void anEmptyListRevokesEveryToken() throws IOException {
        Files.writeString(file, GOOD);
        TokensFile tokens = new TokensFile(file, List.of());

        Files.writeString(file, "[]");
        tokens.reload();

        assertThat(tokens.caller(SECRET)).isEmpty();
    }
}
