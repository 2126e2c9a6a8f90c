/** The events in their one order, and the counter row that is also the write lock and the clock. */
@NullMarked
package dev.taintd.store.feed;

import org.jspecify.annotations.NullMarked;
