package dev.taintd.store;

import dev.taintd.input.Json;
import dev.taintd.model.Node;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Nodes are read only to fill the in-memory copy. */
@Component
class NodeTable {

    private static final String SAVE = """
            insert into node (name, body) select name, body::json from unnest(?::text[], ?::text[]) as n (name, body)
            on conflict (name) do update set body = excluded.body
            """;

    private final JdbcTemplate jdbc;

    NodeTable(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    List<Node> all() {
        return jdbc.query(
                "select body from node order by name",
                (row, index) -> Json.MAPPER.readValue(row.getString(1), Node.class));
    }

    void save(Pipeline pipeline, List<Node> nodes) {
        pipeline.addRows(SAVE, nodes.stream(), List.of(Node::name, Json::write));
    }

    void delete(Pipeline pipeline, List<String> names) {
        pipeline.addRows("delete from node where name = any (?::text[])", names.stream(), List.of(name -> name));
    }
}
