package dev.taintd.upgrade;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.eviction.Evictor;
import dev.taintd.store.fleet.Kind;
import dev.taintd.store.fleet.Kinds;
import dev.taintd.support.Api;
import dev.taintd.support.PostgresClient;
import dev.taintd.support.TestDatabase;
import dev.taintd.workload.Reconciler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Records this release's database for the releases after it: {@code mvn test -Dtest=NewDump -Drelease=0.2.0}. No
 * other build runs it. It writes the SQL, and beside it what the API showed of that database.
 */
class NewDump {

    private static final List<String> LISTS = List.of(
            "/v1/nodes",
            "/v1/pods",
            "/v1/evictions",
            "/v1/namespaces",
            "/v1/runtime-classes",
            "/v1/priority-classes",
            "/v1/node-taint-rules",
            "/v1/device-taint-rules",
            "/v1/namespaces/team/daemon-sets",
            "/v1/namespaces/team/jobs",
            "/v1/namespaces/team/disruption-budgets",
            "/v1/webhooks",
            "/v1/drains",
            "/v1/drains/repair/nodes",
            "/v1/holds",
            "/v1/events");

    @Test
    void record() throws IOException {
        String release = requireNonNull(System.getProperty("release"), "name the release: -Drelease=0.2.0");
        TestDatabase database = TestDatabase.create();
        try (StillTaintd taintd = StillTaintd.on(database, "--taintd.webhooks.allowed-hosts=hooks.invalid")) {
            fill(taintd);
            ObjectNode answers = answers(taintd.api());
            for (Kind<?> kind : taintd.context().getBean(Kinds.class).all()) {
                assertThat(answers.get("/v1/events").findValuesAsString("type"))
                        .as("requests.json must create every kind")
                        .contains(kind.eventPrefix() + "created");
            }
            Files.writeString(UpgradeTest.DUMPS.resolve(release + ".json"), answers.toPrettyString() + "\n");
            Files.writeString(UpgradeTest.DUMPS.resolve(release + ".sql"), dump(database));
        }
    }

    private static void fill(StillTaintd taintd) throws IOException {
        JsonNode requests = Api.JSON.readTree(Files.readString(UpgradeTest.DUMPS.resolve("requests.json")));
        // The clock moves a little, or a renewal would change nothing.
        taintd.now().set(StillTaintd.NOW.minusMillis(requests.size()));
        for (JsonNode request : requests) {
            taintd.now().updateAndGet(time -> time.plusMillis(1));
            taintd.api()
                    .call(request.get(0).asString(), request.get(1).asString(), request.get(2))
                    .ok();
            taintd.context().getBean(Reconciler.class).pass();
            taintd.context().getBean(Evictor.class).pass();
        }
    }

    private static ObjectNode answers(Api api) {
        ObjectNode answers = Api.JSON.createObjectNode();
        LISTS.forEach(
                path -> answers.putObject(path).set("items", api.get(path).ok().get("items")));
        answers.set("/v1/eviction-policy", api.get("/v1/eviction-policy").ok());

        return answers;
    }

    /** Plain statements without psql's commands, so that JDBC can load them. */
    private static String dump(TestDatabase database) throws IOException {
        return new PostgresClient(database)
                .run("pg_dump --inserts --no-owner --no-privileges", Path.of("."))
                .lines()
                .filter(line -> !line.isEmpty() && !line.startsWith("--") && !line.startsWith("\\"))
                .filter(line -> !line.startsWith("SET transaction_timeout"))
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
