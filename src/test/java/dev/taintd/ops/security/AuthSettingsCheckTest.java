package dev.taintd.ops.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.mock.env.MockEnvironment;

class AuthSettingsCheckTest {

    private static final String SECRET = "secret-0123456789";
    private static final String A_TOKEN = "~tokens[0].name=ci ~tokens[0].role=platform ~tokens[0].token=" + SECRET;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "server.address=127.0.0.1",
                "server.address=::1",
                "server.address=localhost",
                "server.address=0.0.0.0 ~open=true",
                "server.address=0.0.0.0 ~oidc.issuer=https://id.example ~oidc.roles[fleet/admins]=operator",
                "server.address=0.0.0.0 " + A_TOKEN,
                "server.address=127.0.0.1 management.server.port=8080",
                "server.address=127.0.0.1 management.server.port=9090 management.server.address=127.0.0.1"
            })
    void startsWhenNobodyElseCanConnectOrEverybodyMustAuthenticate(String settings) {
        assertThatCode(() -> check(settings)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            server.address=0.0.0.0                               | server.address is 0.0.0.0, beyond loopback
            server.address=                                      | server.address is every address
            server.address=0.0.0.0 ~open=false                   | beyond loopback
            server.address=127.0.0.1 management.server.port=9090 | management.server.address is every address
            """)
    void refusesToListenBeyondLoopbackWithoutAuthentication(String settings, String message) {
        assertThatThrownBy(() -> check(settings)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ~tokens[0].namespace=builds          | tokens[0].namespace is not a setting
            ~tokens[0].namespaces=               | tokens[0].namespaces is empty
            ~tokens[0].taint-keys=               | tokens[0].taint-keys is empty
            ~tokens[0].nodes[0]=pool=ci          | tokens[0].nodes[0] is not a setting
            ~tokens[0].taint.keys=ecc            | tokens[0].taint.keys is not a setting
            ~tokens.nodes=pool=ci                | tokens.nodes is not a setting
            ~oidc.roles-map.admins=operator      | oidc.roles-map.admins is not a setting
            ~oidc.namespaces-claim[0]=teams      | oidc.namespaces-claim[0] is not a setting
            ~oidc.namespaces.claim=teams         | oidc.namespaces.claim is not a setting
            ~oidc.namespaces-claim=              | oidc.namespaces-claim must name a claim
            ~oidc.nodes-claim=${UNSET}           | oidc.nodes-claim must name a claim
            ~oidc.required-claims=namespaces     | oidc.required-claims
            ~oidc.required-claims.platfrom=nodes | required-claims.platfrom is not a setting
            ~oidc.required-claims.platform=      | required-claims.platform must list
            ~oidc.required-claims.node=nodes,    | required-claims.node must list
            ~oidc.required-claims.node=namespace | required-claims.node
            ~tokens[0].name=taintd               | and not taintd
            ~tokens[0].token=secret              | tokens[0].token needs 16 or more
            ~tokens[0].token=secret-0123456789!  | tokens[0].token needs 16 or more
            ~tokens[1].name=second               | tokens[1].role must be viewer
            ~tokens[1].token=secret-0123456789   | tokens[1].token is the same as an earlier one
            ~token[0].token=secret-0123456789    | token[0].token is not a setting
            ~oidc.audience=taintd                | oidc.issuer must be the issuer's URL
            """)
    void namesASlipWithoutPrintingTheToken(String slip, String message) {
        assertThatThrownBy(() -> check(A_TOKEN + " " + slip))
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }

    @Test
    void readsBothSpellingsOfAVariableAndCatchesAThird() {
        Map<String, Object> variables = new HashMap<>(Map.of(
                "TAINTD_AUTH_TOKENS_0_NAME", "bot",
                "TAINTD_AUTH_TOKENS_0_ROLE", "tainter",
                "TAINTD_AUTH_TOKENS_0_TOKEN", SECRET,
                "TAINTD_AUTH_TOKENS_0_TAINTKEYS", "ecc",
                "TAINTD_AUTH_ALLOWED_HOSTS", "taintd"));
        assertThatCode(() -> checkVariables(variables)).doesNotThrowAnyException();

        variables.put("TAINTD_AUTH_TOKENS_0_TAINTKEY", "ecc");
        assertThatThrownBy(() -> checkVariables(variables)).hasMessageContaining("taintkey is not a setting");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TAINTD_AUTH_OIDC_REQUIREDCLAIMS_TAINTER", "TAINTD_AUTH_OIDC_REQUIRED_CLAIMS_TAINTER"})
    void aVariableRequiresClaims(String variable) {
        Map<String, Object> variables =
                Map.of("TAINTD_AUTH_OIDC_ISSUER", "https://id.example", variable, "taint-keys,nodes");

        assertThat(checkVariables(variables).oidc().requiredClaims().tainter())
                .containsExactlyInAnyOrder(Limit.TAINT_KEYS, Limit.NODES);
    }

    @Test
    void aLimitInAnotherPlaceThanItsTokenIsRefused() {
        Map<String, Object> variables = Map.of(
                "TAINTD_AUTH_TOKENS_0_NAME", "ci",
                "TAINTD_AUTH_TOKENS_0_ROLE", "platform",
                "TAINTD_AUTH_TOKENS_0_TOKEN", SECRET);
        MockEnvironment environment = new MockEnvironment().withProperty("taintd.auth.tokens[0].namespaces", "builds");
        environment.getPropertySources().addFirst(new SystemEnvironmentPropertySource("systemEnvironment", variables));

        assertThatThrownBy(() -> AuthSettingsCheck.check(environment))
                .hasMessageContaining("tokens[0].namespaces must be in the same place as its token");
    }

    @ParameterizedTest
    @ValueSource(strings = {"namespaces: {}", "namespaces:", "namespaces: [[a]]", "nodes: []", "nodes: {}", "nodes: ~"})
    void aLimitThatYamlGivesNoValueIsRefused(String limit) throws IOException {
        String yaml = "taintd.auth.tokens:\n- name: ci\n  role: platform\n  token: " + SECRET + "\n  " + limit;
        MockEnvironment environment = new MockEnvironment();
        new YamlPropertySourceLoader()
                .load("file", new ByteArrayResource(yaml.getBytes(UTF_8)))
                .forEach(environment.getPropertySources()::addFirst);

        assertThatThrownBy(() -> AuthSettingsCheck.check(environment)).hasMessageContaining("tokens[0].n");
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void itWarnsOfANamedClaimThatNoRoleRequires(CapturedOutput log) {
        check("~oidc.issuer=https://id.example ~oidc.namespaces-claim=teams ~oidc.nodes-claim=pool"
                + " ~oidc.required-claims.node=nodes");

        assertThat(log.getAll())
                .contains("required-claims.ROLE=namespaces")
                .doesNotContain("nodes-claim", "taint-keys-claim");
    }

    private static AuthSettings checkVariables(Map<String, Object> variables) {
        MockEnvironment environment = new MockEnvironment();
        environment.getPropertySources().addFirst(new SystemEnvironmentPropertySource("systemEnvironment", variables));
        AuthSettingsCheck.check(environment);
        return Binder.get(environment).bindOrCreate(AuthSettings.PREFIX, AuthSettings.class);
    }

    /** {@code ~} stands for {@code taintd.auth.}. */
    private static void check(String settings) {
        MockEnvironment environment = new MockEnvironment();
        for (String setting : settings.replace("~", "taintd.auth.").split(" ", -1)) {
            String[] nameAndValue = setting.split("=", 2);
            environment.setProperty(nameAndValue[0], nameAndValue[1]);
        }
        ConfigurationPropertySources.attach(environment);
        AuthSettingsCheck.check(environment);
    }
}
