package dev.taintd.ops.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.NeedsPrograms;
import dev.taintd.support.Programs;
import dev.taintd.support.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

@NeedsPrograms
class AlertRulesTest extends Scenario {

    @Test
    void theRulesFireWhenTheyShouldAndOnlyThen() throws IOException {
        assertThat(Programs.run(
                        new ProcessBuilder(Programs.need("promtool"), "test", "rules", "examples/alerts-test.yaml")
                                .redirectErrorStream(true)))
                .contains("SUCCESS");
    }

    /** A rule on a metric that was renamed would stay silent for ever. The gauges of webhooks and clusters need one of those. */
    @Test
    void theRulesNameMetricsThatExist() throws IOException {
        List<String> named = Pattern.compile("taintd_(?!webhook|cluster)\\w+")
                .matcher(Files.readString(Path.of("examples/alerts.yaml")))
                .results()
                .map(MatchResult::group)
                .toList();
        register("n");
        api.post("/v1/drains", named("d", "'nodeNames': ['n']")).ok();
        bean(FleetGauges.class).pass();
        String scraped = api.get("/actuator/prometheus").text();

        assertThat(named).isNotEmpty().allSatisfy(name -> assertThat(scraped).contains("# TYPE " + name + " "));
    }
}
