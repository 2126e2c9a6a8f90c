package dev.taintd.store.pod;

import dev.taintd.json.Json;
import dev.taintd.model.Meta;
import dev.taintd.model.Owner;
import dev.taintd.model.Ownership;
import dev.taintd.model.Pod;
import java.sql.ResultSet;
import java.sql.SQLException;

/** @param seq the position of its first event, which orders pods of one name */
public record StoredPod(Pod pod, long seq, int metaCharacters, int specCharacters) {

    static final String COLUMNS = "meta, spec, status, seq, owner_kind, owner_name, slot, replacements";

    static StoredPod read(ResultSet row) throws SQLException {
        String meta = row.getString(1);
        String ownerKind = row.getString(5);
        Ownership ownership = ownerKind == null
                ? null
                : new Ownership(
                        new Owner(Owner.Kind.valueOf(ownerKind), row.getString(6)), row.getString(7), row.getInt(8));
        String spec = row.getString(2);
        return new StoredPod(
                PodJson.read(Json.MAPPER.readValue(meta, Meta.class), spec, row.getString(3), ownership),
                row.getLong(4),
                meta.length(),
                spec.length());
    }
}
