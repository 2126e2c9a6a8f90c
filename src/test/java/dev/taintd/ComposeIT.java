package dev.taintd;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Api;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

/** What `docker compose up` relies on, checked without a Docker engine. */
class ComposeIT {

    private final JsonNode services;

    ComposeIT() throws IOException {
        Object file = new Yaml().load(Files.readString(Path.of("docker-compose.yml")));
        services = Api.JSON.valueToTree(file).path("services");
    }

    @Test
    @Tag("slow")
    void theJarServesWithTheEnvironmentOfItsService() throws IOException {
        TestDatabase database = TestDatabase.create();
        Map<String, String> environment = environmentOf("taintd");
        database.environment().forEach(environment::replace);

        try (RunningJar jar = RunningJar.with().environment(environment).start()) {
            jar.api().post("/v1/nodes", Map.of("name", "a")).expect(201);
            database.execute("select 'the schema is in the configured database' from flyway_schema_history");
            jar.api().get(healthCheckOfTheImage()).ok();
            assertThat(statusLine(jar, "taintd:8080")).contains(" 200");
            assertThat(statusLine(jar, "other.example")).contains(" 403");
            jar.api()
                    .withHeader("Origin", "https://other.example")
                    .delete("/v1/nodes/a")
                    .expect(403);
        }
    }

    @Test
    @Tag("slow")
    void withoutItsConsentToBeOpenTheJarRefusesThatEnvironment() {
        Map<String, String> environment = environmentOf("taintd");
        environment.remove("TAINTD_AUTH_OPEN");

        try (RunningJar jar = RunningJar.with().environment(environment)) {
            assertThat(jar.refusal()).contains("beyond loopback", "taintd.auth.open=true");
        }
    }

    @Test
    void theServicesAgreeOnTheDatabase() {
        Map<String, String> postgres = environmentOf("postgres");

        assertThat(environmentOf("taintd"))
                .containsEntry(
                        "SPRING_DATASOURCE_URL", "jdbc:postgresql://postgres:5432/" + postgres.get("POSTGRES_DB"))
                .containsEntry("SPRING_DATASOURCE_USERNAME", postgres.get("POSTGRES_USER"))
                .containsEntry("SPRING_DATASOURCE_PASSWORD", postgres.get("POSTGRES_PASSWORD"));
    }

    @Test
    void portsArePublishedOnLoopbackOnly() {
        assertThat(services.valueStream()
                        .flatMap(service -> service.path("ports").valueStream()))
                .isNotEmpty()
                .allMatch(port -> port.asString().startsWith("127.0.0.1:"));
    }

    /** With each {@code ${VARIABLE:-default}} at its default. */
    private Map<String, String> environmentOf(String service) {
        Map<String, String> variables = new HashMap<>();
        services.path(service)
                .path("environment")
                .forEachEntry(
                        (name, value) -> variables.put(name, value.asString().replaceAll("\\$\\{\\w+:-(.*?)}", "$1")));
        return variables;
    }

    private static String healthCheckOfTheImage() throws IOException {
        Matcher url = Pattern.compile("http://127.0.0.1:8080([^\"]+)").matcher(Files.readString(Path.of("Dockerfile")));
        assertThat(url.find()).as("the Dockerfile has a health check").isTrue();
        return url.group(1);
    }

    /** The JDK's client does not let a caller choose the Host. */
    private static String statusLine(RunningJar jar, String host) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), jar.port())) {
            String request = "GET /v1/nodes HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), US_ASCII)
                    .lines()
                    .findFirst()
                    .orElseThrow();
        }
    }
}
