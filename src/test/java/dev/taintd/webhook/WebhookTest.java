package dev.taintd.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.taintd.store.feed.Clock;
import dev.taintd.support.Api;
import dev.taintd.support.TestDatabase;
import dev.taintd.webhook.Receiver.Answer;
import dev.taintd.webhook.Receiver.Request;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.annotation.Bean;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import tools.jackson.databind.JsonNode;

@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {"taintd.webhooks.allowed-hosts=127.0.0.1", "taintd.webhooks.timeout=10m"})
@DirtiesContext
class WebhookTest {

    private static final String HOOK = "/v1/webhooks/hook";
    private static final Answer NOT_FOR_AN_HOUR = new Answer(503, Map.of("Retry-After", "3600"));

    private static volatile Duration ahead = Duration.ZERO;

    @AutoClose
    private final Receiver receiver = new Receiver();

    @Autowired
    private DeliveryRepository deliveries;

    private Api api;

    @TestConfiguration
    static class MovableTime {

        @Bean
        Clock clock() {
            return databaseTime -> databaseTime.plus(ahead);
        }
    }

    @DynamicPropertySource
    static void database(DynamicPropertyRegistry registry) {
        TestDatabase.create().register(registry);
    }

    @BeforeEach
    void connect(@LocalServerPort int port) {
        api = Api.onPort(port);
    }

    @AfterEach
    void unsubscribe() {
        for (JsonNode webhook : api.get("/v1/webhooks").ok().path("items")) {
            api.delete("/v1/webhooks/" + webhook.path("name").asString()).ok();
        }
        assertThat(deliveries.count()).as("secrets left behind").isZero();
        ahead = Duration.ZERO;
    }

    @Test
    void laterEventsOfItsTypesArriveInOrderAsTheFeedShowsThemAndSigned() throws Exception {
        register("too-early");
        String cursor = api.get("/v1/events?after=now").ok().path("cursor").asString();
        String secret = subscribe(Map.of()).path("secret").asString();
        register("first");
        api.patch("/v1/nodes/first", Map.of("labels", Map.of("not", "wanted"))).ok();
        api.post("/v1/nodes", Map.of("name", "second", "annotations", Map.of("note", "größer 🖥")))
                .ok();

        List<Request> requests = receiver.awaitRequests(2);

        assertThat(requests.stream().flatMap(Request::events))
                .containsExactlyElementsOf(api.get("/v1/events?type=dev.taintd.node.registered&after=" + cursor)
                        .ok()
                        .path("items"));
        var verifier = new com.standardwebhooks.Webhook(secret);
        for (Request request : requests) {
            Map<String, List<String>> headers = lowerCased(request);
            verifier.verify(request.body(), headers);
            assertThat(headers.get("content-type")).containsExactly("application/cloudevents+json");
            assertThatThrownBy(() -> verifier.verify(request.body() + " ", headers))
                    .isInstanceOf(WebhookVerificationException.class);
        }
        await().until(() -> delivery().path("lag").asLong() == 0);
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void theSecretIsShownOnce(CapturedOutput log) {
        receiver.answer(NOT_FOR_AN_HOUR);
        JsonNode created = subscribe(Map.of());
        String key = created.path("secret").asString().substring("whsec_".length());
        register("secretive");
        awaitFailures(1);

        assertThat(List.of(
                        api.put(HOOK, created).ok().toString(),
                        api.patch(HOOK, Map.of("batchSize", 2)).ok().toString(),
                        api.get(HOOK).ok().toString(),
                        api.get("/v1/webhooks").ok().toString(),
                        api.get("/v1/events?type=dev.taintd.webhook.created,dev.taintd.webhook.updated")
                                .ok()
                                .toString(),
                        log.getAll()))
                .allSatisfy(text -> assertThat(text).contains("hook").doesNotContain(key));
    }

    @Test
    void aFailureIsShownAndHoldsLaterEventsBackUntilItsRetrySucceeds() {
        receiver.answer(NOT_FOR_AN_HOUR);
        subscribe(Map.of());
        register("refused", "behind");
        awaitFailures(1);

        ahead = Duration.ofMinutes(59);
        assertThat(delivery().path("lastError").asString()).isEqualTo("the receiver answered 503");
        assertThat(delivery().path("lag").asLong()).isEqualTo(2);
        assertThat(delivery().path("lagSeconds").asLong()).isGreaterThanOrEqualTo(59 * 60);
        await().untilAsserted(() -> assertThat(api.get("/actuator/prometheus").text())
                .contains("taintd_webhook_lag_events{webhook=\"hook\"} 2.0"));
        assertThat(receiver.subjects()).containsExactly("refused");

        receiver.answer(Answer.OK);
        ahead = Duration.ofMinutes(60);
        List<Request> requests = receiver.awaitRequests(3);

        assertThat(receiver.subjects()).containsExactly("refused", "refused", "behind");
        assertThat(requests.get(1).id()).isEqualTo(requests.get(0).id());
        await().until(() -> delivery().path("lagSeconds").asLong() == 0);
        assertThat(delivery().has("lastError")).isFalse();
    }

    @Test
    void aRetriedBatchIsTheSameBatchAndTheRestFollowsInBulk() {
        receiver.answer(NOT_FOR_AN_HOUR);
        subscribe(Map.of("batchSize", 40));
        register("early");
        awaitFailures(1);
        List<String> many =
                IntStream.range(0, 60).mapToObj("bulk-%04d"::formatted).toList();
        many.forEach(this::register);

        receiver.answer(Answer.OK);
        ahead = Duration.ofHours(1);
        await().until(() -> delivery().path("lag").asLong() == 0);

        List<Request> requests = receiver.requests();
        assertThat(requests).hasSize(4);
        assertThat(requests.get(1).id()).isEqualTo(requests.get(0).id());
        assertThat(requests.get(1).body()).isEqualTo(requests.get(0).body());
        assertThat(requests.get(1).headers().getFirst("Content-Type")).isEqualTo("application/cloudevents-batch+json");
        assertThat(receiver.subjects().subList(2, 62)).isEqualTo(many);
    }

    @Test
    void receiversThatHangDelayNobodyElse() {
        try (Receiver hanging = new Receiver()) {
            hanging.answer(Answer.NONE);
            // More of them than there are connections to the database, or threads for the background jobs.
            IntStream.range(0, 30).forEach(n -> subscribe(Map.of("name", "hanging-" + n, "url", hanging.url())));
            subscribe(Map.of());
            register("one");
            hanging.awaitRequests(30);
            register("two");

            receiver.awaitRequests(2);
            assertThat(hanging.subjects()).containsOnly("one");
        }
    }

    @Test
    void aReceiverThatIsGoneIsLeftAloneUntilTheSubscriptionIsWrittenAgain() {
        receiver.answer(Answer.of(410));
        subscribe(Map.of());
        register("unwanted");
        await().until(() -> delivery().path("disabled").asBoolean());

        try (Receiver successor = new Receiver()) {
            api.patch(HOOK, Map.of("url", successor.url())).ok();

            successor.awaitRequests(1);
            assertThat(successor.subjects()).containsExactly("unwanted");
            assertThat(receiver.requests()).hasSize(1);
        }
    }

    @Test
    void oneThatPruningOvertookResumesAtTheOldestEventAndCountsWhatItMissed() {
        receiver.answer(Answer.of(410));
        subscribe(Map.of());
        register("pruned-1", "pruned-2");
        await().until(() -> delivery().path("disabled").asBoolean());
        ahead = Duration.ofDays(31);
        register("kept");
        await().until(() -> !api.get("/v1/events?limit=5000").text().contains("pruned-2"));

        receiver.answer(Answer.OK);
        api.patch(HOOK, "{}").ok();
        receiver.awaitRequests(2);

        assertThat(receiver.subjects()).containsExactly("pruned-1", "kept");
        assertThat(api.get(HOOK).ok().path("missedEvents").asLong()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "url": "http://localhost/"                                       | /url       | not in taintd.webhooks.allowed-hosts
            "url": "http://127.0.0.1@hooks.example/"                         | /url       | may not hold a user
            "url": "ftp://127.0.0.1/"                                        | /url       | not an http or https URL
            "url": "http://127.0.0.1:70000/"                                 | /url       | not an http or https URL
            "url": "http://127.0.0.1/a b"                                    | /url       | not an http or https URL
            "types": []                                                      | /url       | is required
            "url": "http://127.0.0.1/", "types": ["dev.taintd.pod.evict"]    | /types/0   | dev.taintd.pod.evicted
            "url": "http://127.0.0.1/", "type": ["dev.taintd.pod.evicted"]   | /type      | types
            "url": "http://127.0.0.1/", "batchSize": 0                       | /batchSize | from 1 to 1000
            """)
    void aFaultySubscriptionIsRefused(String members, String pointer, String detail) {
        JsonNode fault = api.post("/v1/webhooks?dryRun=true", "{\"name\": \"hook\", " + members + "}")
                .expect(422)
                .at("/errors/0");

        assertThat(fault.path("pointer").asString()).isEqualTo(pointer);
        assertThat(fault.path("detail").asString()).contains(detail);
    }

    @Test
    void aDryRunKeepsNoSecret() {
        api.post("/v1/webhooks?dryRun=true", Map.of("name", "hook", "url", receiver.url()))
                .expect(201);

        api.get(HOOK).expect(404);
        assertThat(deliveries.count()).isZero();
    }

    private JsonNode subscribe(Map<String, ?> more) {
        Map<String, Object> webhook = new HashMap<>(
                Map.of("name", "hook", "url", receiver.url(), "types", List.of("dev.taintd.node.registered")));
        webhook.putAll(more);
        return api.post("/v1/webhooks", webhook).expect(201);
    }

    private void register(String... nodes) {
        for (String node : nodes) {
            api.post("/v1/nodes", Map.of("name", node)).ok();
        }
    }

    private JsonNode delivery() {
        return api.get(HOOK).ok().path("delivery");
    }

    private void awaitFailures(int count) {
        await().until(() -> delivery().path("failures").asInt() == count);
    }

    private static Map<String, List<String>> lowerCased(Request request) {
        Map<String, List<String>> headers = new HashMap<>();
        request.headers().forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
        return headers;
    }

    private static ConditionFactory await() {
        return Awaitility.await().atMost(Duration.ofMinutes(1));
    }
}
