package dev.taintd.ops.security;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.access.Caller;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.web.MockFilterChain;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

class LocalAccessFilterTest {

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            curl is let in                          | localhost:8080          |                         | true
            so is any address                       | 192.0.2.7:8080          |                         | true
            and an IPv6 one                         | [::1]:8080              | http://[::1]:8080       | true
            and a listed name, in any case          | TAINTD:8080             |                         | true
            taintd's own pages are let in           | 127.0.0.1:8080          | http://127.0.0.1:8080   | true
            also behind a proxy that ends TLS       | taintd                  | https://taintd          | true
            another site is not                     | localhost:8080          | https://other.example   | false
            nor another local server's page         | localhost:8080          | http://localhost:3000   | false
            nor a file or a sandboxed frame         | localhost:8080          | null                    | false
            nor a name that was pointed here        | other.example:8080      |                         | false
            even with its matching origin           | other.example           | http://other.example    | false
            nor a name that begins like localhost   | localhost.other.example |                         | false
            nor a name that begins like an address  | 127.0.0.1.other.example |                         | false
            """)
    void onlyForeignPagesAreKeptOut(String promise, String host, String origin, boolean letIn) throws Exception {
        MockHttpServletRequest request = new MockHttpServletRequest("POST", "/v1/taint-changes");
        request.addHeader("Host", host);
        if (origin != null) {
            request.addHeader("Origin", origin);
        }
        MockHttpServletResponse response = new MockHttpServletResponse();
        MockFilterChain chain = new MockFilterChain();

        new LocalAccessFilter(new AuthSettings(false, Set.of("Taintd"), List.of(), null, null))
                .doFilter(request, response, chain);

        assertThat(chain.getRequest() != null).as(promise).isEqualTo(letIn);
        assertThat(response.getStatus()).isEqualTo(letIn ? 200 : 403);
        assertThat(request.getAttribute(Caller.class.getName())).isEqualTo(letIn ? Caller.ANONYMOUS : null);
    }
}
