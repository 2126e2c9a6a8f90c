package dev.taintd.store.fleet;

import dev.taintd.json.Json;
import dev.taintd.model.Node;
import dev.taintd.store.jdbc.StatementBatch;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Nodes are read only to fill the in-memory copy. */
@Component
public class NodeTable {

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

    public void save(StatementBatch batch, List<Node> nodes) {
        batch.addRows(SAVE, nodes.stream(), List.of(Node::name, Json::write));
    }

    public void delete(StatementBatch batch, List<String> names) {
        batch.addRows("delete from node where name = any (?::text[])", names.stream(), List.of(name -> name));
    }
}
