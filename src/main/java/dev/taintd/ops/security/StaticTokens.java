package dev.taintd.ops.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.taintd.access.Caller;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The tokens from the settings or a file. They are found by digest, so the time that a look-up takes reveals nothing of them. */
final class StaticTokens {

    /** The characters of RFC 6750. */
    private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9._~+/-]{16,}=*");

    private final Map<String, Caller> byDigest;

    StaticTokens(List<AuthSettings.Token> tokens) {
        byDigest = tokens.stream()
                .collect(toUnmodifiableMap(
                        token -> digest(token.token()),
                        token -> Callers.of(
                                token.name(), token.role(), token.namespaces(), token.taintKeys(), token.nodes())));
    }

    /** Names what is wrong and where, and never quotes a token. */
    static List<String> faults(List<AuthSettings.Token> tokens, String list) {
        List<String> faults = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < tokens.size(); i++) {
            AuthSettings.Token token = tokens.get(i);
            String setting = list + "[" + i + "].";
            if (!Callers.isName(token.name())) {
                faults.add(setting + "name " + Callers.NAME_RULE);
            }
            if (!TOKEN.matcher(token.token()).matches()) {
                faults.add(setting + "token needs 16 or more letters, digits or -._~+/ (try `openssl rand -hex 24`)");
            } else if (!seen.add(token.token())) {
                faults.add(setting + "token is the same as an earlier one");
            }
            if (token.role().isEmpty() || token.role().stream().anyMatch(Objects::isNull)) {
                faults.add(
                        setting + "role must be viewer, platform, tainter, node or operator, or several with commas");
            }
            if (Set.of().equals(token.namespaces())) {
                faults.add(setting + "namespaces is empty; leave it out to allow all");
            }
            if (Set.of().equals(token.taintKeys())) {
                faults.add(setting + "taint-keys is empty; leave it out to allow all");
            }
            if (token.nodes() != null && !Callers.isSelector(token.nodes())) {
                faults.add(setting + "nodes must be a label selector such as pool=ci; leave it out to allow all");
            }
        }
        return faults;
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
