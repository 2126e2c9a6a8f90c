package dev.taintd.ops.security;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.taintd.access.Caller;
import dev.taintd.access.Role;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AccountStatusException;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;

/** JWTs signed by the configured issuer. It is first asked when one arrives, so taintd starts while it is down. */
final class OidcTokens {

    /** A genuine token that gives its bearer nothing here. */
    static final class NothingGranted extends AccountStatusException {

        private static final long serialVersionUID = 1;

        NothingGranted(String reason) {
            super(reason);
        }
    }

    private static final Pattern JWT = Pattern.compile("[\\w-]+\\.[\\w-]+\\.[\\w-]+");

    private final AuthSettings.Oidc settings;
    private final JwtDecoder decoder;

    OidcTokens(AuthSettings.Oidc settings) {
        this.settings = settings;
        this.decoder = decoder(settings);
    }

    static boolean looksLikeJwt(String token) {
        return JWT.matcher(token).matches();
    }

    Caller caller(String token) {
        Map<String, Object> claims = verify(token).getClaims();
        if (!(claim(claims, settings.nameClaim()) instanceof String name) || !Callers.isName(name)) {
            throw new NothingGranted("The token's claim '%s' %s".formatted(settings.nameClaim(), Callers.NAME_RULE));
        }
        return Callers.of(
                name,
                roles(claims),
                limit(claims, settings.namespacesClaim()),
                limit(claims, settings.taintKeysClaim()),
                nodes(claims));
    }

    private Jwt verify(String token) {
        try {
            return decoder.decode(token);
        } catch (BadJwtException e) {
            throw new InvalidBearerTokenException(String.valueOf(e.getMessage()));
        } catch (JwtException e) {
            throw new AuthenticationServiceException("The keys of the OIDC issuer cannot be fetched", e);
        }
    }

    private Set<Role> roles(Map<String, Object> claims) {
        Set<String> values = strings(claim(claims, settings.rolesClaim()));
        Set<Role> roles = Stream.of(Role.values())
                .filter(role -> settings.roles().isEmpty()
                        ? values.contains(role.name().toLowerCase(Locale.ROOT))
                        : values.stream().map(settings.roles()::get).anyMatch(role::equals))
                .collect(toUnmodifiableSet());
        if (roles.isEmpty()) {
            throw new NothingGranted(
                    "The token's claim '%s' grants no role in taintd".formatted(settings.rolesClaim()));
        }
        return roles;
    }

    private @Nullable String nodes(Map<String, Object> claims) {
        Object claim = claim(claims, settings.nodesClaim());
        if (claim != null && !(claim instanceof String text && Callers.isSelector(text))) {
            throw new NothingGranted("The token's claim '%s' is not a label selector".formatted(settings.nodesClaim()));
        }
        return (String) claim;
    }

    /** Null for no limit. A claim that is there but names nothing must not come to mean everything. */
    private static @Nullable Set<String> limit(Map<String, Object> claims, String name) {
        Object claim = claim(claims, name);
        if (claim != null && strings(claim).isEmpty()) {
            throw new NothingGranted("The token's claim '%s' allows nothing".formatted(name));
        }
        return claim == null ? null : strings(claim);
    }

    /** The whole name is tried first, since claims are often named by URLs. */
    private static @Nullable Object claim(Map<?, ?> claims, String path) {
        if (claims.containsKey(path)) {
            return claims.get(path);
        }
        int dot = path.indexOf('.');
        return dot > 0 && claims.get(path.substring(0, dot)) instanceof Map<?, ?> inner
                ? claim(inner, path.substring(dot + 1))
                : null;
    }

    /** A list of strings, or one string of words as in {@code scope}. */
    private static Set<String> strings(@Nullable Object claim) {
        Collection<?> values = claim instanceof String words
                ? List.of(words.split(" ", -1))
                : claim instanceof Collection<?> list ? list : List.of();
        return values.stream()
                .filter(value -> value instanceof String text && !text.isEmpty())
                .map(Object::toString)
                .collect(toUnmodifiableSet());
    }

    private static JwtDecoder decoder(AuthSettings.Oidc settings) {
        NimbusJwtDecoder decoder = NimbusJwtDecoder.withJwkSource(new IssuerKeys(settings))
                .jwsAlgorithms(algorithms -> algorithms.addAll(List.of(SignatureAlgorithm.values())))
                .build();
        JwtTimestampValidator expiry = new JwtTimestampValidator();
        expiry.setAllowEmptyExpiryClaim(false);
        // Not Spring's default set, which turns away the "at+jwt" access tokens of RFC 9068.
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<>(
                expiry, new JwtIssuerValidator(settings.issuer()), new JwtAudienceValidator(settings.audience())));
        return decoder;
    }
}
