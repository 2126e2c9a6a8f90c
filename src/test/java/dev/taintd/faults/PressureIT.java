package dev.taintd.faults;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.Api;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/** One replica, pressed by its callers and at last told to stop. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class PressureIT {

    private static final Pattern WHOLE_EVENT = Pattern.compile("id: (\\S+)\ndata: [^\n]*}\n\n");

    private static TestDatabase database;
    private static RunningJar jar;
    private static Api api;

    @BeforeAll
    static void start() {
        database = TestDatabase.create();
        jar = RunningJar.on(
                        database,
                        "--server.tomcat.connection-timeout=2s",
                        // So that a shutdown which waits for anything in vain outlasts the test's patience.
                        "--spring.lifecycle.timeout-per-shutdown-phase=1h",
                        "--logging.structured.format.console=ecs",
                        "--logging.level.dev.taintd.web.Streams=debug")
                .start();
        api = jar.api();
    }

    @AfterAll
    static void stop() {
        jar.close();
    }

    @Test
    @Order(1)
    void aReaderThatStallsIsDroppedAndResumesWithoutAGap() throws IOException {
        List<String> written =
                IntStream.range(0, 60).mapToObj(number -> "bulky-" + number).toList();
        String received;
        try (Socket stalled = new Socket()) {
            stalled.setReceiveBufferSize(1 << 16);
            stalled.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), jar.port()));
            String request = "GET /v1/events HTTP/1.0\r\nHost: localhost\r\nAccept: text/event-stream\r\n\r\n";
            stalled.getOutputStream().write(request.getBytes(US_ASCII));
            Map<String, String> bulk = Map.of("bulk", "x".repeat(200_000));
            written.forEach(name -> api.post("/v1/nodes", Map.of("name", name, "annotations", bulk))
                    .ok());
            await().atMost(Load.PATIENCE).until(() -> jar.log().contains("A stream ended"));
            received = new String(stalled.getInputStream().readAllBytes(), US_ASCII);
        }
        List<String> ids = WHOLE_EVENT
                .matcher(received)
                .results()
                .map(event -> event.group(1))
                .toList();
        assertThat(ids).isNotEmpty().hasSizeLessThan(written.size());

        try (Stream<String> resumed = stream(ids.get(ids.size() - 1))) {
            List<String> rest = written.subList(ids.size(), written.size());
            assertThat(subjects(resumed).limit(rest.size()).toList()).isEqualTo(rest);
        }
    }

    @Test
    @Order(2)
    void moreStreamsThanThreadsStarveNoRequest() {
        List<Stream<String>> streams = new ArrayList<>();
        for (int count = 0; count < 500; count++) {
            streams.add(stream("now"));
        }

        register("watched").expect(201);

        for (Stream<String> stream : streams) {
            try (stream) {
                assertThat(subjects(stream).findFirst()).contains("watched");
            }
        }
    }

    @Test
    @Order(3)
    void writesThatPileUpAreRefusedWhileReadsAndProbesGoOn() throws SQLException {
        List<CompletableFuture<Api.Reply>> writes;
        try (Connection lock = holdTheLock()) {
            writes = Crowd.start(600, number -> register("piled-" + number));
            await().atMost(Load.PATIENCE)
                    .until(() ->
                            writes.stream().filter(CompletableFuture::isDone).count() >= 280);
            api.get("/v1/nodes?limit=1").ok();
            api.get("/actuator/health/readiness").ok();
            lock.rollback();
        }

        List<Api.Reply> replies = Crowd.outcomes(writes);
        assertThat(replies).allMatch(reply -> reply.status() == 201 || Journal.saysRetry(reply));
        assertThat(replies).extracting(Api.Reply::status).contains(201, 429);
        assertThat(count("select count(*) from node where name like 'piled-%'"))
                .isEqualTo(
                        replies.stream().filter(reply -> reply.status() == 201).count());
    }

    @Test
    @Order(4)
    void shutdownEndsTheStreamsAndFinishesAWriteThatItHasAccepted() throws SQLException {
        CompletableFuture<Long> streamEnd = Crowd.inBackground(stream("now")::count);
        CompletableFuture<Api.Reply> write;
        CompletableFuture<Void> stopped;
        try (Connection lock = holdTheLock()) {
            write = Crowd.inBackground(() -> register("last"));
            await().until(() -> count("""
                    select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'
                    """) > 0);
            stopped = CompletableFuture.runAsync(jar::stop, work -> new Thread(work).start());
            await().until(this::refusesNewCallers);
            lock.rollback();
        }

        write.join().expect(201);
        assertThat(streamEnd).succeedsWithin(Load.PATIENCE);
        assertThat(stopped).succeedsWithin(Load.PATIENCE);
        assertThat(count("select count(*) from node where name = 'last'")).isOne();
    }

    @Test
    @Order(5)
    void everyLineOfTheLogIsStructuredAndNoneIsAnError() {
        List<JsonNode> lines = jar.log()
                .lines()
                .filter(line -> !line.startsWith("WARNING: "))
                .map(Api.JSON::readTree)
                .toList();

        assertThat(lines).isNotEmpty().allSatisfy(line -> {
            assertThat(line.at("/service/name").asString()).isEqualTo("taintd");
            assertThat(line.at("/log/level").asString()).as("%s", line).isIn("DEBUG", "INFO", "WARN");
        });
    }

    private boolean refusesNewCallers() {
        try {
            return api.withTimeout(Duration.ofSeconds(1))
                            .get("/v1/nodes?limit=1")
                            .status()
                    != 200;
        } catch (UncheckedIOException refused) {
            return true;
        }
    }

    private static Connection holdTheLock() throws SQLException {
        Connection connection = database.connect();
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute("select from feed for update");
        }
        return connection;
    }

    private static long count(String query) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        }
    }

    private static Api.Reply register(String node) {
        return api.post("/v1/nodes", Map.of("name", node));
    }

    private static Stream<String> stream(String after) {
        return api.withHeader("Accept", "text/event-stream")
                .withHeader("Last-Event-ID", after)
                .lines("/v1/events");
    }

    private static Stream<String> subjects(Stream<String> lines) {
        return lines.filter(line -> line.startsWith("data: "))
                .map(line -> Api.JSON
                        .readTree(line.substring("data: ".length()))
                        .get("subject")
                        .asString());
    }
}
