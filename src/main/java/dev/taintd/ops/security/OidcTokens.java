package dev.taintd.ops.security;

import dev.taintd.access.Caller;
import java.util.List;
import java.util.regex.Pattern;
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
        return new Claims(settings, verify(token).getClaims()).caller();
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
