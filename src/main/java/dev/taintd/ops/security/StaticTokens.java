package dev.taintd.ops.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.taintd.access.Caller;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tokens from the settings. They are found by digest, so the time that a look-up takes reveals nothing of them. */
final class StaticTokens {

    private final Map<String, Caller> byDigest;

    StaticTokens(List<AuthSettings.Token> tokens) {
        byDigest = tokens.stream()
                .collect(toUnmodifiableMap(
                        token -> digest(token.token()),
                        token -> Callers.of(
                                token.name(), requireNonNull(token.role()), token.namespaces(), token.taintKeys())));
    }

    Optional<Caller> caller(String token) {
        return Optional.ofNullable(byDigest.get(digest(token)));
    }

    private static String digest(String token) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    }
}
