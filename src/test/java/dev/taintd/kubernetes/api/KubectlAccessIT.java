package dev.taintd.kubernetes.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.NeedsPrograms;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** kubectl over TLS, with a token for each role. */
@NeedsPrograms
class KubectlAccessIT {

    private static final String POD =
            "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i}]}}";

    private static RunningJar jar;
    private static Kubectl secured;

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        String keys = directory.resolve("keys.p12").toString();
        String certificate = directory.resolve("tls.crt").toString();
        keytool(keys, "-genkeypair", "-keyalg", "EC", "-dname", "CN=taintd", "-ext", "san=ip:127.0.0.1");
        keytool(keys, "-exportcert", "-rfc", "-file", certificate);
        List<String> arguments =
                new ArrayList<>(List.of("--server.ssl.key-store=" + keys, "--server.ssl.key-store-password=secret"));
        List<String> roles = List.of("operator", "viewer", "platform", "tainter", "node");
        for (String role : roles) {
            String prefix = "--taintd.auth.tokens[" + roles.indexOf(role) + "].";
            arguments.addAll(
                    List.of(prefix + "name=" + role, prefix + "role=" + role, prefix + "token=" + token(role)));
        }
        arguments.addAll(
                List.of("--taintd.auth.tokens[2].namespaces=builds", "--taintd.auth.tokens[3].taint-keys=gpu"));
        jar = RunningJar.on(TestDatabase.create(), arguments.toArray(String[]::new))
                .launch();
        secured = Kubectl.at("https://127.0.0.1:" + jar.port()).with("--certificate-authority=" + certificate);
        await().atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofMillis(500))
                .until(() ->
                        as("viewer").run("get --raw /actuator/health/readiness").status() == 0);
        as("operator").ok("create -f -", "{apiVersion: v1, kind: Node, metadata: {name: shared}}");
    }

    @AfterAll
    static void stop() {
        jar.close();
    }

    @Test
    void anUnknownTokenIsTurnedAway() {
        assertThat(as("stranger").refused("get nodes")).contains("You must be logged in");
    }

    @Test
    void aViewerOnlyReads() {
        assertThat(as("viewer").ok("get nodes")).contains("shared");
        assertThat(as("viewer").refused("taint node shared a:NoSchedule"))
                .contains("(Forbidden)", "viewer (role viewer) may not");
        assertThat(as("viewer").refused("create namespace mine")).contains("(Forbidden)");
    }

    @Test
    void aTainterChangesOnlyItsOwnHoldsOnItsKeys() {
        as("operator").ok("taint node shared theirs=1:PreferNoSchedule");
        as("tainter").ok("taint node shared gpu:PreferNoSchedule");

        assertThat(as("tainter").run("taint node shared theirs-").err()).contains("held by operator");
        assertThat(as("operator").run("taint node shared gpu-").err()).contains("held by tainter");
        for (String beyond : List.of(
                "taint node shared theirs=2:PreferNoSchedule --overwrite",
                "cordon shared",
                "label node shared a=b",
                "patch node shared -p {\"spec\":{\"providerID\":\"x\"}}",
                "delete node shared")) {
            Kubectl.Run run = as("tainter").run(beyond);
            assertThat(run.out() + run.err()).as(beyond).contains("tainter (role tainter) may not");
        }
    }

    @Test
    void aPlatformSeesOnlyItsNamespaces() {
        as("operator").ok("create -n other -f -", POD);
        as("platform").ok("create -n builds -f -", POD);

        assertThat(as("platform").ok("get pods,events,namespaces -A"))
                .contains("builds")
                .doesNotContain("other", "default");
        assertThat(as("platform").ok("get --raw /api/v1/pods?watch=true&resourceVersion=1&timeoutSeconds=1"))
                .contains("builds")
                .doesNotContain("other");
        assertThat(as("platform").refused("get pod p -n other")).contains("(Forbidden)");
        assertThat(as("platform").refused("delete pod p -n other")).contains("(Forbidden)");
    }

    @Test
    void aNodeKnowsOnlyItself() {
        as("node").ok("create -f -", "{apiVersion: v1, kind: Node, metadata: {name: node}}");
        as("node").ok("taint node node mine:NoSchedule");

        assertThat(as("node").refused("get nodes")).contains("(Forbidden)");
        assertThat(as("node").refused("get node shared")).contains("(Forbidden)");
    }

    private static Kubectl as(String role) {
        return secured.with("--token=" + token(role));
    }

    private static String token(String role) {
        return "the-token-of-the-" + role;
    }

    private static void keytool(String keys, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(RunningJar.JAVA).resolveSibling("keytool").toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("-keystore", keys, "-storepass", "secret"));
        assertThat(new ProcessBuilder(command).start().onExit().join().exitValue())
                .as("%s", command)
                .isZero();
    }
}
