/** Pods, which are too many to keep in memory: their table, searches and batch writes. */
@NullMarked
package dev.taintd.store.pod;

import org.jspecify.annotations.NullMarked;
