/** The tables of nodes and holds: read through Spring Data JPA, and written in the lane's batches. */
@NullMarked
package dev.taintd.store.node;

import org.jspecify.annotations.NullMarked;
