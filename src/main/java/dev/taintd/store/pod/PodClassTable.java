package dev.taintd.store.pod;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Meta;
import dev.taintd.model.Pod;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Ref;
import dev.taintd.store.jdbc.Sql;
import dev.taintd.store.jdbc.Where;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;

/** Reads pods a {@link PodClass} at a time. PostgreSQL handles each row, and Java each class once. */
@Component
public class PodClassTable {

    private static final int CLASSES_PER_FETCH = 250;

    /** The time of binding is cut out of the status, as it would give every pod a class of its own. */
    private static final String FIND = """
            select node_name, namespace, spec::text collate "C",
                   replace(status::text, '"boundAt":"' || %s || '"', '"boundAt":null') collate "C",
                   array_agg(uid), array_agg(name), array_agg(seq), array_agg(labels::text),
                   array_agg(ctid)::text, array_agg(xmin || '.' || seq)::text
            from pod %%s and node_name is not null
            group by 1, 2, 3, 4
            """.formatted(PodJson.stringIn("status", "boundAt"));

    private static final String UNCHANGED = """
            select count(*)
            from unnest(?::text[], ?::text[]) as class (addresses, versions),
                unnest(class.addresses::tid[], class.versions::text[]) as seen (address, version)
            join pod on pod.ctid = seen.address and pod.xmin || '.' || pod.seq = seen.version
            """;

    private final JdbcTemplate jdbc;

    PodClassTable(DataSource database) {
        this.jdbc = new JdbcTemplate(database);
        jdbc.setFetchSize(CLASSES_PER_FETCH);
    }

    /** The classes of the wanted pods that have a node. A class that cannot be read gets {@link PodClass#UNREADABLE}. */
    public void find(PodFilter filter, Consumer<PodClass> found) {
        Where where = filter.where();
        Map<String, Map<String, String>> labels = new HashMap<>();
        jdbc.query(
                FIND.formatted(where), (RowCallbackHandler) row -> found.accept(read(row, labels)), where.parameters());
    }

    public List<PodClass> find(PodFilter filter) {
        List<PodClass> classes = new ArrayList<>();
        find(filter, classes::add);
        return classes;
    }

    /** How many members of classes that were read in an earlier transaction are still as they were. */
    public int countUnchanged(List<PodClass> classes) {
        return requireNonNull(jdbc.queryForObject(
                UNCHANGED,
                Integer.class,
                Sql.array(classes, alike -> alike.rows().addresses()),
                Sql.array(classes, alike -> alike.rows().versions())));
    }

    private static PodClass read(ResultSet row, Map<String, Map<String, String>> knownLabels) throws SQLException {
        Pod sample = sample(row);
        String[] uids = (String[]) row.getArray(5).getArray();
        String[] names = (String[]) row.getArray(6).getArray();
        Long[] seqs = (Long[]) row.getArray(7).getArray();
        @Nullable String[] labels = (String[]) row.getArray(8).getArray();
        int specCharacters = row.getString(3).length();
        List<StoredPod> members = new ArrayList<>(uids.length);
        for (int index = 0; index < uids.length; index++) {
            String text = requireNonNullElse(labels[index], "");
            Meta meta = new Meta(
                    names[index],
                    sample.namespace(),
                    uids[index],
                    "",
                    null,
                    knownLabels.computeIfAbsent(text, PodJson::labels),
                    Map.of(),
                    null,
                    List.of(),
                    null);
            members.add(new StoredPod(sample.withMeta(meta), seqs[index], text.length(), specCharacters));
        }
        return new PodClass(members, new PodClass.Rows(row.getString(9), row.getString(10)));
    }

    private static Pod sample(ResultSet row) throws SQLException {
        Meta meta = Meta.of(new Ref(row.getString(2), ""));
        try {
            return PodJson.readOutline(meta, row.getString(1), row.getString(3), row.getString(4));
        } catch (JacksonException unreadable) {
            return new Pod(
                    meta,
                    PodClass.UNREADABLE,
                    PodStatus.PENDING.bound(row.getString(1), List.of(), Instant.EPOCH),
                    null);
        }
    }
}
