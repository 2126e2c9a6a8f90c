/** What must be true of the database before it is migrated, and the fence that keeps an older release out afterwards. */
@NullMarked
package dev.taintd.store.schema;

import org.jspecify.annotations.NullMarked;
