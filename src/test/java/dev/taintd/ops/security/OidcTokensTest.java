package dev.taintd.ops.security;

import static java.util.Collections.singletonMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.taintd.access.Caller;
import dev.taintd.access.Role;
import dev.taintd.model.Selector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;

class OidcTokensTest {

    private static final Map<String, ?> VIEWER = Map.of("roles", List.of("viewer"));

    @AutoClose
    private static final MockIssuer ISSUER = new MockIssuer();

    @Test
    void claimsGiveTheNameEveryRoleAndTheLimits() {
        String token = ISSUER.token(Map.of(
                "roles",
                List.of("viewer", "platform", "unrelated"),
                "namespaces",
                "ci docs",
                "nodes",
                "pool=ci",
                "taint_keys",
                List.of("ecc")));

        assertThat(tokens(Map.of()).caller(token))
                .isEqualTo(new Caller(
                        "robot",
                        Set.of(Role.VIEWER, Role.PLATFORM),
                        Set.of("ci", "docs"),
                        Set.of("ecc"),
                        Selector.parse("pool=ci")));
    }

    @Test
    void theIssuersOwnClaimsAndGroupsCanBeMapped() {
        OidcTokens tokens = tokens(Map.of(
                "oidc.name-claim", "https://id.example/login",
                "oidc.roles-claim", "realm_access.roles",
                "oidc.roles[/fleet/On-Call]", "tainter",
                "oidc.jwk-set-uri", ISSUER.url() + "/keys"));
        String token = ISSUER.token(Map.of(
                "https://id.example/login",
                "pager",
                "realm_access",
                Map.of("roles", List.of("/fleet/On-Call", "operator"))));

        assertThat(tokens.caller(token)).isEqualTo(new Caller("pager", Set.of(Role.TAINTER), Set.of(), Set.of(), null));
    }

    @Test
    void aRoleIsGrantedOnlyWithTheClaimsThatItRequires() {
        OidcTokens tokens = tokens(Map.of(
                "oidc.required-claims.platform", "namespaces", "oidc.required-claims.tainter", "taint-keys,nodes"));
        List<String> roles = List.of("platform", "tainter");

        assertThat(tokens.caller(ISSUER.token(Map.of("roles", roles, "namespaces", "ci", "nodes", "pool=ci")))
                        .roles())
                .containsExactly(Role.PLATFORM);
        assertThat(tokens.caller(ISSUER.token(Map.of("roles", roles, "taint_keys", "ecc", "nodes", "pool=ci")))
                        .roles())
                .containsExactly(Role.TAINTER);
        assertThat(tokens.caller(ISSUER.token(VIEWER)).roles()).containsExactly(Role.VIEWER);
        assertThatThrownBy(() -> tokens.caller(ISSUER.token(Map.of("roles", roles))))
                .isInstanceOf(OidcTokens.NothingGranted.class)
                .hasMessageContaining("platform needs the claim 'namespaces'")
                .hasMessageContaining("tainter needs the claim 'taint_keys' and 'nodes'");
    }

    static Stream<Map<String, ?>> dottedNames() {
        return Stream.of(
                Map.of("kubernetes.io", Map.of("namespace", "ci")),
                Map.of("kubernetes.io.namespace", "ci"),
                Map.of("kubernetes", Map.of("io.namespace", "ci")),
                Map.of("kubernetes", Map.of("io", Map.of("namespace", "ci")), "kubernetes.io", Map.of("pod", "p")));
    }

    @ParameterizedTest
    @MethodSource("dottedNames")
    void anyDotMayBePartOfAName(Map<String, ?> claims) {
        assertThat(viewerOfKubernetes(claims).namespaces()).containsExactly("ci");
    }

    static Stream<Map<String, ?>> parentsThatAreNoObject() {
        return Stream.of(
                Map.of("kubernetes.io", "{\"namespace\": \"ci\"}"),
                Map.of("kubernetes.io", List.of(Map.of("namespace", "ci"))),
                singletonMap("kubernetes.io", null),
                Map.of("kubernetes.io", singletonMap("namespace", null)));
    }

    @ParameterizedTest
    @MethodSource("parentsThatAreNoObject")
    void aNestedLimitThatCannotBeReadAllowsNothing(Map<String, ?> claims) {
        assertThatThrownBy(() -> viewerOfKubernetes(claims)).hasMessageContaining("allows nothing");
    }

    @Test
    void anAccessTokenOfRfc9068IsAccepted() {
        assertThat(tokens(Map.of()).caller(ISSUER.token(VIEWER, "at+jwt")).roles())
                .containsExactly(Role.VIEWER);
    }

    static Stream<Arguments> unfitClaims() {
        Class<?> invalid = InvalidBearerTokenException.class;
        Class<?> grantsNothing = OidcTokens.NothingGranted.class;
        return Stream.of(
                argumentSet("it has expired", Map.of("exp", 1_000_000_000L), invalid),
                argumentSet("it never expires", singletonMap("exp", null), invalid),
                argumentSet("it is for another service", Map.of("aud", "wiki"), invalid),
                argumentSet("it names another issuer", Map.of("iss", "https://other.example"), invalid),
                argumentSet("it has no role here", Map.of("roles", List.of("admin")), grantsNothing),
                argumentSet("it has no name", singletonMap("sub", null), grantsNothing),
                argumentSet("it bears taintd's own name", Map.of("sub", "taintd"), grantsNothing),
                argumentSet("its name has a line break", Map.of("sub", "a\nb"), grantsNothing),
                argumentSet("its nodes are no selector", Map.of("nodes", ""), grantsNothing),
                argumentSet("it lists no namespace", Map.of("namespaces", List.of()), grantsNothing),
                argumentSet("its namespaces are null", singletonMap("namespaces", null), grantsNothing),
                argumentSet("its namespaces are blank", Map.of("namespaces", " "), grantsNothing),
                argumentSet(
                        "its namespaces are elsewhere",
                        Map.of("_claim_names", Map.of("namespaces", "a")),
                        grantsNothing),
                argumentSet("its keys are null", singletonMap("taint_keys", null), grantsNothing),
                argumentSet("its keys are an object", Map.of("taint_keys", Map.of("ecc", true)), grantsNothing),
                argumentSet("its nodes are null", singletonMap("nodes", null), grantsNothing),
                argumentSet("its nodes are a list", Map.of("nodes", List.of("pool=ci")), grantsNothing),
                argumentSet("its namespaces are not text", Map.of("namespaces", 7), grantsNothing));
    }

    @ParameterizedTest
    @MethodSource("unfitClaims")
    void aTokenIsRefusedWhen(Map<String, ?> unfit, Class<?> refusal) {
        Map<String, Object> claims = new HashMap<>(VIEWER);
        claims.putAll(unfit);

        assertThatThrownBy(() -> tokens(Map.of()).caller(ISSUER.token(claims))).isInstanceOf(refusal);
    }

    @Test
    void aTokenSignedByAnotherKeyIsRefused() {
        try (MockIssuer other = new MockIssuer()) {
            other.rotateKey();
            String token = other.token(Map.of("iss", ISSUER.url(), "roles", "operator"));

            assertThatThrownBy(() -> tokens(Map.of()).caller(token)).isInstanceOf(InvalidBearerTokenException.class);
        }
    }

    @Test
    void anIssuerThatIsDownIsAskedAgainAndItsNewKeyIsFound() {
        try (MockIssuer issuer = new MockIssuer()) {
            OidcTokens tokens = tokens(Map.of("oidc.issuer", issuer.url()));
            issuer.setDown(true);
            assertThatThrownBy(() -> tokens.caller(issuer.token(VIEWER)))
                    .isInstanceOf(AuthenticationServiceException.class);

            issuer.setDown(false);
            assertThat(tokens.caller(issuer.token(VIEWER)).name()).isEqualTo("robot");

            issuer.rotateKey();
            assertThat(tokens.caller(issuer.token(VIEWER)).name()).isEqualTo("robot");
        }
    }

    @Test
    void whileOneRequestWaitsForASilentIssuerTheOthersFailWithoutAsking() {
        try (MockIssuer issuer = new MockIssuer()) {
            OidcTokens tokens = tokens(Map.of("oidc.issuer", issuer.url()));
            String token = issuer.token(VIEWER);
            CompletableFuture<Void> answer = issuer.fallSilent();
            CompletableFuture<Caller> first = CompletableFuture.supplyAsync(() -> tokens.caller(token));
            await().until(() -> issuer.requests() == 1);

            for (int others = 0; others < 50; others++) {
                assertThatThrownBy(() -> tokens.caller(token)).isInstanceOf(AuthenticationServiceException.class);
            }
            assertThat(first).isNotDone();

            answer.complete(null);
            assertThat(first.join().name()).isEqualTo("robot");
            assertThat(issuer.requests()).as("discovery and keys, once each").isEqualTo(2);
        }
    }

    private static Caller viewerOfKubernetes(Map<String, ?> more) {
        Map<String, Object> claims = new HashMap<>(VIEWER);
        claims.putAll(more);
        return tokens(Map.of("oidc.namespaces-claim", "kubernetes.io.namespace"))
                .caller(ISSUER.token(claims));
    }

    private static OidcTokens tokens(Map<String, String> settings) {
        MapConfigurationPropertySource source = new MapConfigurationPropertySource(Map.of("oidc.issuer", ISSUER.url()));
        source.putAll(settings);
        return new OidcTokens(
                new Binder(source).bind("oidc", AuthSettings.Oidc.class).get());
    }
}
