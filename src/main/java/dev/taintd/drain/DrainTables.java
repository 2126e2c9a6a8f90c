package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.web.table.TableLayout;
import java.util.function.Function;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class DrainTables {

    @Bean
    TableLayout<Drain> drainTable() {
        Function<Drain, DrainOutlook.Counts> counts =
                drain -> requireNonNull(drain.outlook().counts());
        return TableLayout.of(Drain.class)
                .with("name", Drain::name)
                .with("phase", drain -> drain.status().phase())
                .with("waiting", drain -> counts.apply(drain).waiting())
                .with("draining", drain -> counts.apply(drain).draining())
                .with("drained", drain -> counts.apply(drain).drained())
                .with("done", drain -> counts.apply(drain).done())
                .with("failed", drain -> counts.apply(drain).failed())
                .with("reason", drain -> drain.spec().reason())
                .with("verifying", drain -> counts.apply(drain).verifying());
    }

    @Bean
    TableLayout<DrainNode> drainNodeTable() {
        return TableLayout.of(DrainNode.class)
                .with("name", DrainNode::name)
                .with("state", DrainNode::state)
                .with("since", DrainNode::since)
                .with(
                        "why",
                        node -> node.waitingFor() == null
                                ? node.reason()
                                : node.waitingFor().reason() + ": "
                                        + node.waitingFor().detail());
    }
}
