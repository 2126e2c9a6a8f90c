/** The in-memory copy of the nodes and the other stored kinds, and how it keeps up with the database. */
@NullMarked
package dev.taintd.store.fleet;

import org.jspecify.annotations.NullMarked;
