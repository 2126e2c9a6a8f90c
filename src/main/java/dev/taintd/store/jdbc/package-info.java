/** SQL helpers and the connection pool. */
@NullMarked
package dev.taintd.store.jdbc;

import org.jspecify.annotations.NullMarked;
