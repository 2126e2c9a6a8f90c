package dev.taintd.faults;

import static org.awaitility.Awaitility.await;

import dev.taintd.support.Api;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import org.awaitility.core.ConditionTimeoutException;
import tools.jackson.databind.JsonNode;

/** Clients and feed readers at work on a deployment, from now until their history is asked for. */
final class Load implements AutoCloseable {

    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final int CLIENTS = 9;

    /** A pod that is this far past its deadline is not waited for. The checker reports it. */
    private static final Duration HOPELESS = Duration.ofSeconds(20);

    private final Journal journal = new Journal();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<CompletableFuture<Void>> clients = new ArrayList<>();
    private final List<FeedReader> readers = new ArrayList<>();
    private final List<CompletableFuture<Void>> reading = new ArrayList<>();
    private final List<Api> replicas;
    private final String start;
    private volatile boolean writing = true;

    Load(Deployment deployment, Random random) {
        replicas = deployment.replicas().stream()
                .map(replica -> replica.jar().api())
                .toList();
        start = head();
        for (int node = 0; node < Client.NODES; node++) {
            Map<String, Object> body =
                    Map.of("name", "node-" + node, "capacity", Map.of("cpu", Integer.toString(Client.NODE_CPU)));
            journal.answered(State.of(replicas.get(0).post("/v1/nodes", body).ok()));
        }
        for (int index = 0; index < CLIENTS; index++) {
            Api home = replicas.get(index % replicas.size());
            Client client = new Client("client-" + index, random.nextLong(), home, replicas, journal);
            clients.add(repeat(client::step, () -> writing));
        }
        for (int index = 0; index <= replicas.size(); index++) {
            FeedReader reader = new FeedReader(replicas, index, start, journal);
            readers.add(reader);
            reading.add(repeat(index < replicas.size() ? reader::stream : reader::poll, () -> !threads.isShutdown()));
        }
    }

    Journal journal() {
        return journal;
    }

    void awaitWrites(int more) {
        int goal = journal.writes() + more;
        await(more + " more answered writes").atMost(PATIENCE).until(() -> {
            rethrowCrashes();
            return journal.writes() >= goal;
        });
    }

    /** For a deployment that was broken on purpose, whose replicas may stop answering for good. */
    void awaitWritesOrJam(int more) {
        int goal = journal.writes() + more;
        awaitOrNote("the replicas stopped answering writes", () -> journal.writes() >= goal);
    }

    void awaitFailures() {
        int goal = journal.failures() + 10;
        await("calls to fail").atMost(PATIENCE).until(() -> journal.failures() > goal);
    }

    /** Stops the clients, lets the countdowns run out and the readers catch up, and reads what is stored. */
    History finish() {
        writing = false;
        clients.forEach(CompletableFuture::join);
        List<Set<State>> finalStates = new ArrayList<>();
        awaitOrNote("the fleet never settled", () -> {
            String before = head();
            if (list(replicas.get(0), "/v1/evictions").stream().anyMatch(Load::mayStillGo)) {
                return false;
            }
            finalStates.clear();
            replicas.forEach(replica -> finalStates.add(everything(replica)));
            return head().equals(before);
        });
        FeedReader afterwards = new FeedReader(replicas, 0, start, journal);
        catchUp(afterwards);
        return journal.history(
                afterwards.seen(), readers.stream().map(FeedReader::seen).toList(), finalStates);
    }

    @Override
    public void close() {
        writing = false;
        threads.shutdownNow();
    }

    private void catchUp(FeedReader afterwards) {
        awaitOrNote("a reader never reached the head", () -> {
            rethrowCrashes();
            afterwards.poll();
            String head = head();
            return head.isEmpty()
                    || (afterwards.isDoneAt(head) && readers.stream().allMatch(reader -> reader.isDoneAt(head)));
        });
    }

    private void awaitOrNote(String otherwise, Callable<Boolean> condition) {
        try {
            await().atMost(PATIENCE).until(condition);
        } catch (ConditionTimeoutException stuck) {
            journal.surprise(otherwise);
        }
    }

    private CompletableFuture<Void> repeat(Runnable step, BooleanSupplier wanted) {
        return CompletableFuture.runAsync(
                () -> {
                    while (wanted.getAsBoolean()) {
                        step.run();
                    }
                },
                threads);
    }

    private void rethrowCrashes() {
        clients.forEach(client -> client.getNow(null));
        reading.forEach(reader -> reader.getNow(null));
    }

    /** Empty if the feed is too broken to say, which is a finding and must not end the run. */
    private String head() {
        Api.Reply reply = replicas.get(0).get("/v1/events?after=now");
        if (reply.status() != 200) {
            journal.surprise(reply.toString());
            return "";
        }
        return reply.json().get("cursor").asString();
    }

    private static boolean mayStillGo(State state) {
        return state instanceof State.Pod pod && pod.evictAt().plus(HOPELESS).isAfter(Instant.now());
    }

    private Set<State> everything(Api replica) {
        Set<State> states = new HashSet<>(list(replica, "/v1/nodes"));
        states.addAll(list(replica, "/v1/pods"));
        return states;
    }

    private List<State> list(Api replica, String path) {
        List<State> states = new ArrayList<>();
        String query = "?limit=5000";
        while (query != null) {
            Api.Reply reply = replica.get(path + query);
            if (reply.status() != 200) {
                journal.surprise(reply.toString());
                break;
            }
            JsonNode page = reply.json();
            page.get("items").forEach(item -> states.add(State.of(item)));
            query = page.hasNonNull("next")
                    ? "?limit=5000&page=" + page.get("next").asString()
                    : null;
        }
        return states;
    }
}
