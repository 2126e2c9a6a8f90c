/** One transaction's view and changes, in memory, and how they are written. */
@NullMarked
package dev.taintd.store.draft;

import org.jspecify.annotations.NullMarked;
