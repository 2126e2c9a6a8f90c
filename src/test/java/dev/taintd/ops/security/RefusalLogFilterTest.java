package dev.taintd.ops.security;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.slf4j.event.Level;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.mock.web.MockFilterChain;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

@ExtendWith(OutputCaptureExtension.class)
class RefusalLogFilterTest {
    private final RefusalLogFilter filter = new RefusalLogFilter();

    @BeforeAll
    static void logWarnings() {
        LoggingSystem.get(RefusalLogFilter.class.getClassLoader())
                .setLogLevel(RefusalLogFilter.class.getName(), LogLevel.WARN);
    }

    @Test
    void aRefusalIsOneLineWithoutTheQuery(CapturedOutput log) throws Exception {
        MockHttpServletRequest request = new MockHttpServletRequest("GET", "/v1/nodes");
        request.setQueryString("access_token=secret");
        request.setAttribute(
                ProblemException.class.getName(), ProblemType.FORBIDDEN.because("ci may not\nforge a line"));

        filter.doFilter(request, new MockHttpServletResponse(), new MockFilterChain());

        assertThat(log.getOut())
                .contains("403 for GET /v1/nodes from 127.0.0.1: ci may not forge a line")
                .doesNotContain("secret");
    }

    @Test
    void aFloodIsCountedAndNotLogged(CapturedOutput log) {
        RefusalLogFilter.Lines lines = new RefusalLogFilter.Lines(Level.WARN);
        Instant now = Instant.parse("2031-03-01T12:00:00Z");

        IntStream.range(0, 1000).forEach(n -> lines.log("flood", now));
        lines.log("later", now.plusSeconds(1));

        assertThat(log.getOut().lines().filter(line -> line.contains("flood"))).hasSize(20);
        assertThat(log.getOut()).contains("later (and 980 more refusals");
    }
}
