package dev.taintd.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.taintd.support.Api;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A subscriber on loopback that keeps what it is sent, and answers as it is told. */
public final class Receiver implements AutoCloseable {

    record Request(Headers headers, String body) {

        String id() {
            return headers.getFirst("webhook-id");
        }

        Stream<JsonNode> events() {
            JsonNode json = Api.JSON.readTree(body);
            return json.isArray() ? json.valueStream() : Stream.of(json);
        }
    }

    record Answer(int status, Map<String, String> headers) {

        static final Answer OK = of(204);

        /** Leaves the request hanging. */
        static final Answer NONE = of(0);

        static Answer of(int status) {
            return new Answer(status, Map.of());
        }
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private volatile Function<Request, Answer> behaviour = request -> Answer.OK;

    public Receiver() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::receive);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook";
    }

    void answer(Answer always) {
        answer(request -> always);
    }

    void answer(Function<Request, Answer> newBehaviour) {
        behaviour = newBehaviour;
    }

    List<Request> requests() {
        return List.copyOf(requests);
    }

    List<Request> awaitRequests(int count) {
        await().atMost(Duration.ofMinutes(1)).until(() -> requests.size() >= count);
        return requests();
    }

    /** The subject of every event that has arrived, repeats included. */
    public List<String> subjects() {
        return requests.stream()
                .flatMap(Request::events)
                .map(event -> event.path("subject").asString())
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void receive(HttpExchange exchange) throws IOException {
        Request request = new Request(
                exchange.getRequestHeaders(),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        Answer answer = behaviour.apply(request);
        requests.add(request);
        if (!answer.equals(Answer.NONE)) {
            answer.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(answer.status(), -1);
            exchange.close();
        }
    }
}
