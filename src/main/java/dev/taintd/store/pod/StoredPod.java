package dev.taintd.store.pod;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.json.Json;
import dev.taintd.model.Meta;
import dev.taintd.model.Owner;
import dev.taintd.model.Ownership;
import dev.taintd.model.Pod;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** @param seq the position of its first event, which orders pods of one name */
public record StoredPod(Pod pod, long seq, int metaCharacters, int specCharacters) {

    static final String COLUMNS = "meta, spec, status, seq, owner_kind, owner_name, slot, replacements";

    /** The columns that stand in for the meta document, which can be far larger than all the rest. */
    static final String OUTLINE =
            "labels, spec, status, seq, owner_kind, owner_name, slot, replacements, namespace, name, uid";

    static StoredPod read(ResultSet row) throws SQLException {
        String meta = row.getString(1);
        return read(row, Json.MAPPER.readValue(meta, Meta.class), meta.length());
    }

    static StoredPod readOutline(ResultSet row) throws SQLException {
        String labels = requireNonNullElse(row.getString(1), "");
        return read(
                row,
                new Meta(
                        row.getString(10),
                        row.getString(9),
                        row.getString(11),
                        "",
                        null,
                        PodJson.labels(labels),
                        Map.of(),
                        null,
                        List.of()),
                labels.length());
    }

    private static StoredPod read(ResultSet row, Meta meta, int metaCharacters) throws SQLException {
        String ownerKind = row.getString(5);
        Ownership ownership = ownerKind == null
                ? null
                : new Ownership(
                        new Owner(Owner.Kind.valueOf(ownerKind), row.getString(6)), row.getString(7), row.getInt(8));
        String spec = row.getString(2);
        return new StoredPod(
                PodJson.read(meta, spec, row.getString(3), ownership), row.getLong(4), metaCharacters, spec.length());
    }
}
