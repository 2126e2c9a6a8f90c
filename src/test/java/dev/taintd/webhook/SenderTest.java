package dev.taintd.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.store.feed.Event;
import dev.taintd.store.feed.Position;
import dev.taintd.webhook.Receiver.Answer;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SenderTest {

    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Duration PATIENT = Duration.ofMinutes(1);

    @AutoClose
    private final Receiver receiver = new Receiver();

    @Test
    void aHostThatHasLeftTheAllowListIsSentNothing() {
        assertThat(send("hooks.example", PATIENT))
                .isEqualTo(DeliveryResult.Failed.because("the host 127.0.0.1 is not in taintd.webhooks.allowed-hosts"));
        assertThat(receiver.requests()).isEmpty();
    }

    @Test
    void aRedirectIsAFailureAndIsNotFollowed() {
        receiver.answer(new Answer(307, Map.of("Location", receiver.url() + "/moved")));

        assertThat(send("127.0.0.1", PATIENT))
                .isEqualTo(DeliveryResult.Failed.because("the receiver answered 307; redirects are not followed"));
        assertThat(receiver.requests()).hasSize(1);
    }

    @Test
    void aReceiverThatNeverAnswersIsGivenUpOn() {
        receiver.answer(Answer.NONE);

        assertThat(send("127.0.0.1", Duration.ofMillis(100)))
                .isEqualTo(DeliveryResult.Failed.because("no answer within 100 ms"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            120                           | 120
            Tue, 01 Jan 2030 00:01:30 GMT | 90
            Mon, 01 Jan 2029 00:00:00 GMT | 0
            soon                          | 0
            """)
    void retryAfterIsReadInBothItsForms(String header, int seconds) {
        receiver.answer(new Answer(429, Map.of("Retry-After", header)));

        assertThat(send("127.0.0.1", PATIENT))
                .isEqualTo(new DeliveryResult.Failed("the receiver answered 429", Duration.ofSeconds(seconds)));
    }

    @ParameterizedTest
    @CsvSource({
        "hooks.example,   https://HOOKS.example:8443/a, true",
        "hooks.example,   https://hooks.example.org/,   false",
        "hooks.example,   https://a.hooks.example/,     false",
        "*.hooks.example, https://a.hooks.example/,     true",
        "*.hooks.example, https://otherhooks.example/,  false",
        "[::1],           http://[::1]:9/,              true"
    })
    void theAllowListMatchesWholeHosts(String allowed, URI url, boolean allows) {
        assertThat(new WebhookSettings(List.of(allowed), PATIENT).allows(url)).isEqualTo(allows);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0, 750, 1000",
        "4, 0, 6000, 8000",
        "100000, 0, 225000, 300000",
        "1, 60, 60000, 60000",
        "1, 99999, 3600000, 3600000"
    })
    void thePauseDoublesToALimitAndHeedsTheReceiver(int failures, int askedSeconds, long least, long most) {
        assertThat(Backoff.after(failures, Duration.ofSeconds(askedSeconds)).toMillis())
                .isBetween(least, most);
    }

    @Test
    void aBatchStopsGrowingBeforeItIsTooLargeButNeverStaysEmpty() {
        assertThat(Message.of(events(10, 200_000), 10, 0).events()).hasSize(2);
        assertThat(Message.of(events(10, 900_000), 10, 0).events()).hasSize(1);
    }

    private DeliveryResult send(String allowedHost, Duration timeout) {
        return new Sender(new WebhookSettings(List.of(allowedHost), timeout))
                .send(URI.create(receiver.url()), Secret.random(), new Message(events(1, 0), false), NOW)
                .join();
    }

    private static List<Event> events(int count, int padding) {
        String data = "{}" + " ".repeat(padding);
        return LongStream.rangeClosed(1, count)
                .mapToObj(
                        n -> new Event(new Position(n, 0), NOW, "dev.taintd.node.updated", "a", "a", null, "me", data))
                .toList();
    }
}
