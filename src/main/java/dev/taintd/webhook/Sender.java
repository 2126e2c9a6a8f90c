package dev.taintd.webhook;

import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Makes one signed request. The receiver's body is never read into an error, so taintd cannot be used to fetch pages. */
@Component
class Sender {

    private final WebhookSettings settings;

    Sender(WebhookSettings settings) {
        this.settings = settings;
    }

    /** Never fails. Cancelling it hangs up. */
    CompletableFuture<DeliveryResult> send(URI url, Secret secret, Message message, Instant now) {
        // The list may have shrunk since the subscription was made.
        if (!settings.allows(url)) {
            return CompletableFuture.completedFuture(DeliveryResult.Failed.because(WebhookSettings.refusal(url)));
        }
        URI dialed;
        try {
            dialed = Endpoint.dialable(url);
        } catch (UnknownHostException unknown) {
            return CompletableFuture.completedFuture(unreachable(url, unknown));
        }
        byte[] body = message.body();
        HttpRequest.Builder addressed = HttpRequest.newBuilder(dialed);
        if (!dialed.equals(url)) {
            // A proxy in front of the receiver routes by the name, and not by the address that was dialled.
            addressed.header(HttpHeaders.HOST, url.getRawAuthority());
        }
        HttpRequest request = addressed
                .header(HttpHeaders.CONTENT_TYPE, message.contentType())
                .header(HttpHeaders.USER_AGENT, "taintd")
                .header("webhook-id", message.id())
                .header("webhook-timestamp", Long.toString(now.getEpochSecond()))
                .header("webhook-signature", secret.sign(message.id(), now.getEpochSecond(), body))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        var exchange = Http.CLIENT.sendAsync(request, HttpResponse.BodyHandlers.discarding());
        // The client's own timeout ends with the headers, and a receiver could dribble its body for ever.
        CompletableFuture<DeliveryResult> outcome = exchange.handle(
                        (response, failure) -> failure == null ? judge(response, now) : unreachable(url, failure))
                .completeOnTimeout(
                        DeliveryResult.Failed.because(
                                "no answer within " + settings.timeout().toMillis() + " ms"),
                        settings.timeout().toMillis(),
                        TimeUnit.MILLISECONDS);
        var unused = outcome.whenComplete((ended, cancelled) -> exchange.cancel(true));
        return outcome;
    }

    private static DeliveryResult judge(HttpResponse<Void> response, Instant now) {
        int status = response.statusCode();
        if (status / 100 == 2) {
            return new DeliveryResult.Delivered();
        }
        if (status == HttpStatus.GONE.value()) {
            return new DeliveryResult.Gone();
        }
        return new DeliveryResult.Failed(
                "the receiver answered " + status + (status / 100 == 3 ? "; redirects are not followed" : ""),
                retryAfter(
                        response.headers().firstValue(HttpHeaders.RETRY_AFTER).orElse("0"), now));
    }

    private static Duration retryAfter(String header, Instant now) {
        if (header.matches("[0-9]{1,9}")) {
            return Duration.ofSeconds(Long.parseLong(header));
        }
        try {
            Instant asked = DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from);
            return asked.isAfter(now) ? Duration.between(now, asked) : Duration.ZERO;
        } catch (DateTimeParseException neitherForm) {
            return Duration.ZERO;
        }
    }

    /** Names the kind of failure only: the client's messages may quote what the receiver sent. */
    private static DeliveryResult unreachable(URI url, Throwable failure) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
        String kinds = cause.getClass().getSimpleName()
                + (root.getClass() == cause.getClass()
                        ? ""
                        : ", " + root.getClass().getSimpleName());
        return DeliveryResult.Failed.because("no answer from " + url.getAuthority() + " (" + kinds + ")");
    }

    /** Made on first use, so that a taintd without webhooks does not pay for TLS as it starts. */
    private static final class Http {

        static final HttpClient CLIENT = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .build();
    }
}
