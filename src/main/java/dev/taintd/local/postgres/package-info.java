/** Getting a PostgreSQL that will do: a private server when no database is configured, else a check of its version. */
@NullMarked
package dev.taintd.local.postgres;

import org.jspecify.annotations.NullMarked;
