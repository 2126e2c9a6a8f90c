package dev.taintd.web.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An answer that can be shown as a table, if its items have a {@link TableLayout}. */
public interface Listing<T> {

    List<T> items();

    /** The `page` parameter for the rest. */
    default @Nullable String next() {
        return null;
    }
}
