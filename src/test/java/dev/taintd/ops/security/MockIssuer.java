package dev.taintd.ops.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** An OpenID Connect issuer on loopback that signs whatever claims a test asks for. */
final class MockIssuer implements AutoCloseable {

    /** Making a key takes about a second, so all issuers begin with this one. */
    private static final RSAKey FIRST_KEY = newKey();

    private final HttpServer server;
    private volatile RSAKey key = FIRST_KEY;
    private volatile boolean down;
    private volatile CompletableFuture<Void> answering = CompletableFuture.completedFuture(null);
    private final AtomicInteger requests = new AtomicInteger();

    MockIssuer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
        serve(
                "/.well-known/openid-configuration",
                () -> "{\"issuer\": \"%s\", \"jwks_uri\": \"%s/keys\"}".formatted(url(), url()));
        serve("/keys", () -> new JWKSet(key).toString());
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    void setDown(boolean isDown) {
        down = isDown;
    }

    /** Takes requests and answers none, until the result is completed. */
    CompletableFuture<Void> fallSilent() {
        answering = new CompletableFuture<>();
        return answering;
    }

    int requests() {
        return requests.get();
    }

    void rotateKey() {
        key = newKey();
    }

    /** A valid token for {@code robot}, but for what the claims change. */
    String token(Map<String, ?> claims) {
        return token(claims, "JWT");
    }

    String token(Map<String, ?> claims, String type) {
        JWTClaimsSet.Builder body = new JWTClaimsSet.Builder()
                .issuer(url())
                .audience("taintd")
                .subject("robot")
                .claim("exp", Instant.now().getEpochSecond() + 3600);
        claims.forEach(body::claim);
        body.serializeNullClaims(true);
        JWSHeader header = new JWSHeader.Builder(JWSAlgorithm.RS256)
                .keyID(key.getKeyID())
                .type(new JOSEObjectType(type))
                .build();
        SignedJWT jwt = new SignedJWT(header, body.build());
        try {
            jwt.sign(new RSASSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return jwt.serialize();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(String path, Supplier<String> json) {
        server.createContext(path, exchange -> {
            try (exchange) {
                requests.incrementAndGet();
                answering.join();
                byte[] body = json.get().getBytes(UTF_8);
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(down ? 503 : 200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
    }

    private static RSAKey newKey() {
        try {
            return new RSAKeyGenerator(2048).keyIDFromThumbprint(true).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }
}
