package dev.taintd.ops.security;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.ResourceRetriever;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The issuer's public keys, fetched again every five minutes and when a token names a new one. One request at a time
 * asks the issuer. Nimbus' own cache makes all others wait for it, which a silent issuer turns into a full thread pool.
 */
final class IssuerKeys implements JWKSource<SecurityContext> {
    private record Keys(JWKSet set, Instant fetchedAt) {
        List<JWK> matching(JWKSelector selector, Duration maxAge) {
            return fetchedAt.plus(maxAge).isAfter(Instant.now()) ? selector.select(set) : List.of();
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(IssuerKeys.class);
    private static final int TIMEOUT_MILLIS = 3_000;
    private static final int MAX_DOCUMENT_BYTES = 1 << 20;
    private static final Duration FRESH = Duration.ofMinutes(5);

    /** How long the last keys serve while the issuer is down. Its outage should not silence every node's heartbeat. */
    private static final Duration OUTAGE = Duration.ofHours(12);

    /** A healthy issuer answers within this, so the requests that need its new key may as well wait for it. */
    private static final Duration PROMPT = Duration.ofMillis(500);

    private static final ResourceRetriever HTTP =
            new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_DOCUMENT_BYTES);

    private final AuthSettings.Oidc settings;
    private final ReentrantLock fetching = new ReentrantLock();
    private volatile Keys keys = new Keys(new JWKSet(), Instant.EPOCH);
    private volatile boolean failing;
    private volatile Instant askedAt = Instant.EPOCH;

    IssuerKeys(AuthSettings.Oidc settings) {
        this.settings = settings;
    }

    @Override
    public List<JWK> get(JWKSelector selector, @Nullable SecurityContext context) throws KeySourceException {
        Keys known = keys;
        List<JWK> fresh = known.matching(selector, FRESH);
        if (!fresh.isEmpty()) {
            return fresh;
        }
        List<JWK> stale = known.matching(selector, OUTAGE);
        if (refresh(known, stale.isEmpty())) {
            return selector.select(keys.set);
        }
        if (stale.isEmpty()) {
            throw new KeySourceException("the issuer does not answer");
        }
        return stale;
    }

    /** @return whether the keys are now newer than the known ones */
    private boolean refresh(Keys known, boolean needed) {
        if (!fetching.tryLock() && !(needed && !failing && awaitOtherRequest())) {
            return false;
        }
        try {
            if (keys.equals(known)) {
                askedAt = Instant.now();
                keys = new Keys(JWKSet.parse(fetch(location())), Instant.now());
                failing = false;
            }
            return true;
        } catch (IOException | ParseException | JacksonException | IllegalArgumentException failure) {
            if (!failing) {
                LOG.warn("The keys of {} cannot be fetched: {}", settings.issuer(), failure.toString());
            }
            failing = true;
            return false;
        } finally {
            askedAt = Instant.EPOCH;
            fetching.unlock();
        }
    }

    private boolean awaitOtherRequest() {
        Instant since = askedAt;
        Duration left = since.equals(Instant.EPOCH) ? PROMPT : Duration.between(Instant.now(), since.plus(PROMPT));
        try {
            return fetching.tryLock(left.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private URI location() throws IOException {
        if (settings.jwkSetUri() != null) {
            return settings.jwkSetUri();
        }
        URI discovery = URI.create(settings.issuer().replaceFirst("/$", "") + "/.well-known/openid-configuration");
        JsonNode metadata = JsonMapper.shared().readTree(fetch(discovery));
        if (!metadata.path("issuer").asString().equals(settings.issuer())) {
            throw new IOException(discovery + " describes the issuer " + metadata.path("issuer"));
        }
        return URI.create(metadata.path("jwks_uri").asString());
    }

    private static String fetch(URI location) throws IOException {
        return HTTP.retrieveResource(location.toURL()).getContent();
    }
}
