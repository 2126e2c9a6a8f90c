package dev.taintd.ops.security;

import dev.taintd.access.Role;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Who may call. {@link AuthSettingsCheck} validates it, because Bean Validation's report would print the tokens.
 *
 * @param open allows listening beyond loopback without authentication
 * @param allowedHosts the names, beside localhost and addresses, that a taintd without authentication answers to
 * @param tokensFile a YAML list of more tokens, which may change while taintd runs
 */
@ConfigurationProperties(AuthSettings.PREFIX)
record AuthSettings(
        @DefaultValue("false") boolean open,
        @DefaultValue Set<String> allowedHosts,
        @DefaultValue List<Token> tokens,
        @Nullable Path tokensFile,
        @Nullable Oidc oidc) {

    static final String PREFIX = "taintd.auth";

    /**
     * A static bearer token.
     *
     * @param namespaces left out, all
     * @param taintKeys left out, all
     * @param nodes a label selector; left out, all
     */
    record Token(
            @DefaultValue("") String name,
            @DefaultValue("") String token,
            @DefaultValue Set<Role> role,
            @Nullable Set<String> namespaces,
            @Nullable Set<String> taintKeys,
            @Nullable String nodes) {

        @Override
        public String toString() {
            return "the token of " + name;
        }
    }

    /**
     * An OpenID Connect issuer whose JWTs are accepted. A claim is given by its name, or by a path with dots.
     *
     * @param jwkSetUri left out, it is discovered from the issuer
     * @param roles the role for each value of the roles claim; left out, the values are the roles' own names
     */
    record Oidc(
            @DefaultValue("") String issuer,
            @DefaultValue("taintd") String audience,
            @Nullable URI jwkSetUri,
            @DefaultValue("sub") String nameClaim,
            @DefaultValue("roles") String rolesClaim,
            @DefaultValue("namespaces") String namespacesClaim,
            @DefaultValue("taint_keys") String taintKeysClaim,
            @DefaultValue("nodes") String nodesClaim,
            @DefaultValue Map<String, Role> roles,
            @DefaultValue RequiredClaims requiredClaims) {

        String claimOf(Limit limit) {
            return switch (limit) {
                case NAMESPACES -> namespacesClaim;
                case TAINT_KEYS -> taintKeysClaim;
                case NODES -> nodesClaim;
            };
        }
    }

    /**
     * The limits whose claim a token must bring to get each role. It is no map, because Spring would leave a map empty
     * for a variable spelt {@code REQUIRED_CLAIMS}.
     */
    record RequiredClaims(
            @Nullable Set<Limit> viewer,
            @Nullable Set<Limit> platform,
            @Nullable Set<Limit> tainter,
            @Nullable Set<Limit> node,
            @Nullable Set<Limit> operator) {

        @Nullable
        Set<Limit> of(Role role) {
            return switch (role) {
                case VIEWER -> viewer;
                case PLATFORM -> platform;
                case TAINTER -> tainter;
                case NODE -> node;
                case OPERATOR -> operator;
            };
        }

        boolean requires(Role role, Limit limit) {
            Set<Limit> required = of(role);
            return required != null && required.contains(limit);
        }
    }

    boolean authenticates() {
        return !tokens.isEmpty() || tokensFile != null || oidc != null;
    }
}
