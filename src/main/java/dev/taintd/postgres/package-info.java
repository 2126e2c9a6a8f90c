/** The private PostgreSQL server that taintd starts for itself when it is given no database. */
@NullMarked
package dev.taintd.postgres;

import org.jspecify.annotations.NullMarked;
