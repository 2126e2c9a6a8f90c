package dev.taintd.webhook;

import jakarta.validation.constraints.Pattern;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Where webhooks may go.
 *
 * @param allowedHosts names, addresses, or {@code *.domain} for every name under a domain; empty allows none
 * @param timeout for one attempt, from connecting to the end of the answer
 */
@Validated
@ConfigurationProperties("taintd.webhooks")
record WebhookSettings(
        @DefaultValue List<@Pattern(regexp = HOST, message = HOST_RULE) String> allowedHosts,
        @DefaultValue("15s") @DurationMin(millis = 100) Duration timeout) {

    private static final String HOST = "(\\*\\.)?" + Endpoint.HOST;
    private static final String HOST_RULE = "must be a host or *.domain, without a scheme, port or path";

    boolean allows(URI url) {
        String host = host(url);
        return allowedHosts.stream()
                .map(allowed -> allowed.toLowerCase(Locale.ROOT))
                .anyMatch(allowed ->
                        allowed.startsWith("*.") ? host.endsWith(allowed.substring(1)) : host.equals(allowed));
    }

    static String refusal(URI url) {
        return "the host " + host(url) + " is not in taintd.webhooks.allowed-hosts";
    }

    private static String host(URI url) {
        return Endpoint.of(url).map(Endpoint::host).orElse("");
    }
}
