package dev.taintd.ops.security;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.SystemEnvironmentPropertySource;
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

    private static void checkVariables(Map<String, Object> variables) {
        MockEnvironment environment = new MockEnvironment();
        environment.getPropertySources().addFirst(new SystemEnvironmentPropertySource("systemEnvironment", variables));
        AuthSettingsCheck.check(environment);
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
