/** Jobs and daemon sets as stored records: the pods that each wants. Budgets count from them; {@code workload} acts on them. */
@NullMarked
package dev.taintd.owner;

import org.jspecify.annotations.NullMarked;
