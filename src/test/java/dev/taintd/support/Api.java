package dev.taintd.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A caller of taintd's HTTP API. A body is sent as it is if it is a string or bytes, and as JSON otherwise. */
public record Api(String baseUrl, Map<String, String> headers, Duration timeout) {

    public static final JsonMapper JSON = JsonMapper.shared();

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Reply(String request, int status, HttpHeaders headers, String text) {

        public JsonNode json() {
            return JSON.readTree(text);
        }

        /** Null if the answer has no such header. */
        public String header(String name) {
            return headers.firstValue(name).orElse(null);
        }

        /** The JSON of an answer that must be a success. */
        public JsonNode ok() {
            assertThat(status).as("%s", this).isBetween(200, 299);
            return json();
        }

        /** The JSON of an answer that must have this status. */
        public JsonNode expect(int expected) {
            assertThat(status).as("%s", this).isEqualTo(expected);
            return json();
        }

        @Override
        public String toString() {
            return request + " answered " + status + " " + text;
        }
    }

    public Api(String baseUrl) {
        this(baseUrl, Map.of(), Duration.ofSeconds(60));
    }

    public static Api onPort(int port) {
        return new Api("http://127.0.0.1:" + port);
    }

    public Api withHeader(String name, String value) {
        Map<String, String> more = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        more.putAll(headers);
        more.put(name, value);
        return new Api(baseUrl, more, timeout);
    }

    public Api withToken(String token) {
        return withHeader("Authorization", "Bearer " + token);
    }

    public Api withTimeout(Duration limit) {
        return new Api(baseUrl, headers, limit);
    }

    public Reply get(String path) {
        return call("GET", path, null);
    }

    public Reply post(String path) {
        return call("POST", path, null);
    }

    public Reply post(String path, Object body) {
        return call("POST", path, body);
    }

    public Reply put(String path, Object body) {
        return call("PUT", path, body);
    }

    /** A merge patch, unless a Content-Type header says otherwise. */
    public Reply patch(String path, Object body) {
        return call("PATCH", path, body);
    }

    public Reply delete(String path) {
        return call("DELETE", path, null);
    }

    public Reply call(String method, String path, Object body) {
        HttpResponse<String> response = send(method, path, body, BodyHandlers.ofString(UTF_8));
        return new Reply(method + " " + path, response.statusCode(), response.headers(), response.body());
    }

    /** The lines of an answer as they arrive, for streams and watches. Closing the stream hangs up. */
    public Stream<String> lines(String path) {
        HttpResponse<Stream<String>> response = send("GET", path, null, BodyHandlers.ofLines());
        assertThat(response.statusCode()).as("GET %s", path).isEqualTo(200);
        return response.body();
    }

    private <T> HttpResponse<T> send(String method, String path, Object body, BodyHandler<T> handler) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(baseUrl + path))
                .timeout(timeout)
                .method(method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(bytes(body)));
        if (body != null) {
            request.header(
                    "Content-Type", method.equals("PATCH") ? "application/merge-patch+json" : "application/json");
        }
        headers.forEach(request::setHeader);
        try {
            return CLIENT.send(request.build(), handler);
        } catch (IOException e) {
            throw new UncheckedIOException(method + " " + path, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(method + " " + path, e);
        }
    }

    private static byte[] bytes(Object body) {
        if (body instanceof byte[] raw) {
            return raw;
        }
        return body instanceof String text ? text.getBytes(UTF_8) : JSON.writeValueAsBytes(body);
    }
}
