package dev.taintd.ops.security;

import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.ResourceRetriever;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Finds the issuer's public keys. They are fetched again every five minutes, and when a token names a new one. */
final class IssuerKeys {

    private static final int TIMEOUT_MILLIS = 3_000;
    private static final int MAX_DOCUMENT_BYTES = 1 << 20;

    /** How long the last keys serve while the issuer is down. Its outage should not silence every node's heartbeat. */
    private static final Duration OUTAGE = Duration.ofHours(12);

    private static final ResourceRetriever HTTP =
            new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_DOCUMENT_BYTES);

    private IssuerKeys() {}

    static JWKSource<SecurityContext> of(AuthSettings.Oidc settings) {
        try {
            URI keys = settings.jwkSetUri() == null ? discover(settings.issuer()) : settings.jwkSetUri();
            return JWKSourceBuilder.create(keys.toURL(), HTTP)
                    .refreshAheadCache(false)
                    .rateLimited(false)
                    .outageTolerant(OUTAGE.toMillis())
                    .build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static URI discover(String issuer) throws IOException {
        URI location = URI.create(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration");
        JsonNode metadata = JsonMapper.shared()
                .readTree(HTTP.retrieveResource(location.toURL()).getContent());
        if (!metadata.path("issuer").asString().equals(issuer)) {
            throw new IOException(location + " describes the issuer " + metadata.path("issuer"));
        }
        return URI.create(metadata.path("jwks_uri").asString());
    }
}
