/** Nodes and their devices, and the holds that keep taints on them. */
@NullMarked
package dev.taintd.node;

import org.jspecify.annotations.NullMarked;
