package dev.taintd.node;

import dev.taintd.model.Taint;
import dev.taintd.web.table.TableLayout;
import java.util.stream.Collectors;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class NodeTables {

    @Bean
    TableLayout<NodeView> nodeTable() {
        return TableLayout.of(NodeView.class)
                .with("name", view -> view.node().name())
                .with(
                        "state",
                        view -> view.node().conditions() == null
                                ? null
                                : view.node().conditions().state())
                .with("devices", view -> view.node().devices().size())
                .with(
                        "taints",
                        view -> view.node().taints().stream()
                                .map(held -> held.taint().toString())
                                .collect(Collectors.joining(",")));
    }

    @Bean
    TableLayout<ListedHold> taintTable() {
        return TableLayout.of(ListedHold.class)
                .with("node", ListedHold::node)
                .with("device", ListedHold::device)
                .with("taint", listed -> new Taint(listed.key(), listed.hold().value(), listed.effect()))
                .with("holder", listed -> listed.hold().holder())
                .with("since", listed -> listed.hold().since())
                .with("startsAt", listed -> listed.hold().terms().startsAt())
                .with("expiresAt", listed -> listed.hold().expiresAt())
                .with("reason", listed -> listed.hold().terms().reason());
    }
}
