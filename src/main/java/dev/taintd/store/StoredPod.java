package dev.taintd.store;

import dev.taintd.model.Owner;
import dev.taintd.model.Ownership;
import dev.taintd.model.Pod;
import java.sql.ResultSet;
import java.sql.SQLException;

/** @param seq the position of its first event, which orders pods of one name */
public record StoredPod(Pod pod, long seq) {

    static final String COLUMNS = "meta, spec, status, seq, owner_kind, owner_name, slot, replacements";

    static StoredPod read(ResultSet row, int index) throws SQLException {
        String ownerKind = row.getString(5);
        Ownership ownership = ownerKind == null
                ? null
                : new Ownership(
                        new Owner(Owner.Kind.valueOf(ownerKind), row.getString(6)), row.getString(7), row.getInt(8));
        return new StoredPod(
                PodJson.read(row.getString(1), row.getString(2), row.getString(3), ownership), row.getLong(4));
    }
}
