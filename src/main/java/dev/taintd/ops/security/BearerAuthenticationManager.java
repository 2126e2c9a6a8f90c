package dev.taintd.ops.security;

import dev.taintd.access.Caller;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.core.Authentication;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;
import org.springframework.security.oauth2.server.resource.authentication.BearerTokenAuthenticationToken;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;

/** Turns a bearer token of either kind into an authentication whose principal is the {@link Caller}. */
final class BearerAuthenticationManager implements AuthenticationManager {

    private final StaticTokens staticTokens;
    private final @Nullable TokensFile tokensFile;
    private final @Nullable OidcTokens oidcTokens;

    BearerAuthenticationManager(AuthSettings settings) {
        staticTokens = new StaticTokens(settings.tokens());
        tokensFile = settings.tokensFile() == null ? null : new TokensFile(settings.tokensFile(), settings.tokens());
        oidcTokens = settings.oidc() == null ? null : new OidcTokens(settings.oidc());
    }

    @Override
    public Authentication authenticate(Authentication request) {
        String token = ((BearerTokenAuthenticationToken) request).getToken();
        Caller caller = staticTokens
                .caller(token)
                .or(() -> tokensFile == null ? Optional.empty() : tokensFile.caller(token))
                .orElseGet(() -> fromIssuer(token));
        return new PreAuthenticatedAuthenticationToken(caller, null, List.of());
    }

    private Caller fromIssuer(String token) {
        if (oidcTokens == null || !OidcTokens.looksLikeJwt(token)) {
            throw new InvalidBearerTokenException("The bearer token is not known");
        }
        return oidcTokens.caller(token);
    }
}
