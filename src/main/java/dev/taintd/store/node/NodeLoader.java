package dev.taintd.store.node;

import dev.taintd.model.Node;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Component;

/** Reads all nodes, which happens only to fill the in-memory copy. */
@Component
public class NodeLoader {

    /** Few, so that loading the nodes takes little more heap than keeping them. */
    private static final Limit PAGE = Limit.of(200);

    private final NodeRepository nodes;
    private final HoldRepository holds;
    private final EntityManager entities;

    NodeLoader(NodeRepository nodes, HoldRepository holds, EntityManager entities) {
        this.nodes = nodes;
        this.holds = holds;
        this.entities = entities;
    }

    /** In name order. The caller's transaction must keep the tables still. */
    public void forEach(Consumer<Node> action) {
        List<NodeEntity> page = nodes.findByNameGreaterThanOrderByName("", PAGE);
        while (!page.isEmpty()) {
            String last = page.get(page.size() - 1).name();
            Map<String, List<HoldEntity>> live = holds
                    .findByLiveNodeBetween(page.get(0).name(), last)
                    .stream()
                    .collect(Collectors.groupingBy(HoldEntity::node));
            page.forEach(row -> action.accept(row.toNode(live.getOrDefault(row.name(), List.of()))));
            entities.clear();
            page = nodes.findByNameGreaterThanOrderByName(last, PAGE);
        }
    }
}
