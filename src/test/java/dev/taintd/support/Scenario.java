package dev.taintd.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.Taintd;
import dev.taintd.backlog.Backlog;
import dev.taintd.drain.DrainRunner;
import dev.taintd.eviction.Evictor;
import dev.taintd.eviction.StopTimeouts;
import dev.taintd.health.HealthMonitor;
import dev.taintd.health.HeartbeatPulse;
import dev.taintd.job.BackgroundJob;
import dev.taintd.node.LapsedHolds;
import dev.taintd.placement.PendingPods;
import dev.taintd.store.feed.Clock;
import dev.taintd.workload.Reconciler;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import tools.jackson.databind.JsonNode;

/**
 * A test that tells a user's story to a taintd in this JVM, on real PostgreSQL. Its clock stands still and its
 * background jobs run only when the story lets time pass, so nothing sleeps and nothing races.
 * Bodies are JSON with single quotes.
 */
public abstract class Scenario {

    protected static final Instant START = Instant.parse("2031-03-01T12:00:00Z");
    protected static final String PODS = "/v1/namespaces/team/pods";

    /** So that a change is large with a few more pods than this. */
    protected static final int PODS_PER_TURN = 16;

    private static final TestDatabase DATABASE = TestDatabase.create();
    /** One connection for all the tests, as a login takes longer than most of them. */
    private static final JdbcTemplate JDBC = new JdbcTemplate(
            new SingleConnectionDataSource(DATABASE.url(), DATABASE.username(), DATABASE.password(), true));

    private static final AtomicReference<Instant> NOW = new AtomicReference<>(START);
    private static final ConfigurableApplicationContext TAINTD = start();

    protected final Api api = apiOf(TAINTD);

    /** Another replica on the same database and clock, for the caller to close. */
    protected static ConfigurableApplicationContext start(String... settings) {
        List<String> arguments = new ArrayList<>(DATABASE.arguments());
        arguments.addAll(List.of(
                "--server.port=0",
                "--logging.level.root=warn",
                "--taintd.background-jobs=false",
                "--taintd.turn.pods=" + PODS_PER_TURN,
                "--taintd.turn.time=1h",
                // A story jumps over time in which a real taintd would have been listening.
                "--taintd.health.outage-after=1h"));
        arguments.addAll(List.of(settings));
        return new SpringApplicationBuilder(Taintd.class)
                .initializers((GenericApplicationContext context) ->
                        context.registerBean(Clock.class, () -> databaseTime -> NOW.get()))
                .run(arguments.toArray(String[]::new));
    }

    protected static Api apiOf(ConfigurableApplicationContext replica) {
        return Api.onPort(replica.getEnvironment().getRequiredProperty("local.server.port", Integer.class));
    }

    protected static <T> T bean(Class<T> type) {
        return TAINTD.getBean(type);
    }

    /** To the running taintd this is a restore of an empty backup. */
    @BeforeEach
    protected void startAfresh() {
        NOW.set(START);
        JDBC.execute("""
                delete from event; delete from hold; delete from node; delete from pod; delete from resource; delete from pace; delete from heartbeat; delete from backlog; delete from alert; delete from event_template;
                update service_period set began = 'epoch', lasted = 'epoch', last_blackout = 'epoch';
                update feed set head = 1, pruned = 1, head_time = now(), pruned_at = now(), stalled_until = null
                """);
    }

    protected static Instant now() {
        return NOW.get();
    }

    protected static Instant second(double sinceStart) {
        return START.plusNanos(Math.round(sinceStart * 1e6) * 1000);
    }

    /** Moves the clock and runs nothing, as during an outage. */
    protected static void jumpTo(double second) {
        NOW.set(second(second));
    }

    /** Moves the clock, and lets every background job do what is due. */
    protected static void at(double second) {
        jumpTo(second);
        settle();
    }

    protected static void settle() {
        Stream.of(
                        HeartbeatPulse.class,
                        HealthMonitor.class,
                        LapsedHolds.class,
                        Backlog.class,
                        Evictor.class,
                        StopTimeouts.class,
                        Reconciler.class,
                        PendingPods.class,
                        DrainRunner.class,
                        Backlog.class)
                .forEach(Scenario::finish);
    }

    /** Runs a job until it has nothing more to do at once. */
    protected static void finish(Class<? extends BackgroundJob> job) {
        for (int passes = 0; bean(job).pass().isZero(); passes++) {
            assertThat(passes).as("passes of %s", job.getSimpleName()).isLessThan(1000);
        }
    }

    protected static void evictDue() {
        Stream.of(LapsedHolds.class, Evictor.class).forEach(Scenario::finish);
    }

    /** For what no route would store. */
    protected static void sql(String statement) {
        JDBC.execute(statement);
    }

    protected static String json(String singleQuoted, Object... values) {
        return (values.length == 0 ? singleQuoted : String.format(Locale.ROOT, singleQuoted, values))
                .replace('\'', '"');
    }

    protected static String tolerate(String key, long seconds) {
        return "{'key': '%s', 'operator': 'Exists', 'effect': 'NoExecute', 'tolerationSeconds': %d}"
                .formatted(key, seconds);
    }

    protected static String tolerate(String key) {
        return "{'key': '%s', 'operator': 'Exists'}".formatted(key);
    }

    protected static String tolerating(String... tolerations) {
        return "'tolerations': [" + String.join(", ", tolerations) + "]";
    }

    protected static String on(String node) {
        return "'nodeName': '" + node + "'";
    }

    protected static String named(String name, String... fields) {
        return json(Stream.concat(Stream.of("'name': '" + name + "'"), Stream.of(fields))
                .collect(Collectors.joining(", ", "{", "}")));
    }

    protected JsonNode register(String name, String... fields) {
        return api.post("/v1/nodes", named(name, fields)).ok();
    }

    protected JsonNode submit(String name, String... fields) {
        return api.post(PODS, named(name, fields)).ok();
    }

    protected JsonNode node(String name) {
        return api.get("/v1/nodes/" + name).ok();
    }

    protected JsonNode pod(String name) {
        return api.get(PODS + "/" + name).ok();
    }

    protected String phase(String pod) {
        return pod(pod).path("phase").asString();
    }

    protected String reason(String pod) {
        return pod(pod).at("/disruption/reason").asString("");
    }

    /** Null if it is not counting down. */
    protected Instant evictAt(String pod) {
        return time(pod(pod).path("evictAt"));
    }

    protected static Instant time(JsonNode field) {
        return field.isMissingNode() ? null : Instant.parse(field.asString());
    }

    /** A NoExecute taint, with any further fields of its hold. */
    protected JsonNode taint(String node, String key, String... fields) {
        String more = Stream.of(fields).map(field -> ", " + field).collect(Collectors.joining());
        return api.post(
                        "/v1/nodes/" + node + "/taints",
                        json("{'key': '" + key + "', 'effect': 'NoExecute'" + more + "}"))
                .ok();
    }

    /** @param query the key, and any further parameters */
    protected JsonNode untaint(String node, String query) {
        return api.delete("/v1/nodes/" + node + "/taints?key=" + query).ok();
    }

    /** As key:Effect, without the key's prefix. */
    protected List<String> taints(String node) {
        return items(node(node).path("taints")).stream()
                .map(taint -> taint.path("key").asString().replaceFirst(".*/", "") + ":"
                        + taint.path("effect").asString())
                .toList();
    }

    protected List<JsonNode> list(String path) {
        return items(api.get(path).ok().path("items"));
    }

    protected List<String> podsIn(String phase) {
        return texts(api.get(PODS + "?phase=" + phase).ok().path("items"), "/name");
    }

    protected List<String> podEvents() {
        return texts(api.get("/v1/events?namespace=team").ok().path("items"), "/type").stream()
                .map(type -> type.substring(type.lastIndexOf('.') + 1))
                .toList();
    }

    protected String head() {
        return api.get("/v1/events?after=now").ok().path("cursor").asString();
    }

    protected static List<JsonNode> items(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false).toList();
    }

    protected static List<String> texts(JsonNode array, String pointer) {
        return items(array).stream().map(item -> item.at(pointer).asString("")).toList();
    }

    /** The places that a 422 blames. */
    protected static List<String> faults(Api.Reply reply) {
        return texts(reply.expect(422).path("errors"), "/pointer");
    }

    /** Sends them all at once, and gives their statuses. */
    protected static List<Integer> race(int count, IntFunction<Api.Reply> request) {
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            List<CompletableFuture<Integer>> replies = IntStream.range(0, count)
                    .mapToObj(number -> CompletableFuture.supplyAsync(
                            () -> request.apply(number).status(), threads))
                    .toList();
            return replies.stream().map(CompletableFuture::join).toList();
        } finally {
            threads.shutdown();
        }
    }
}
