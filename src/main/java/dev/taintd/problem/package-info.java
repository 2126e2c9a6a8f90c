/** Refusals that name their cause. Each door renders them in its own format. */
@NullMarked
package dev.taintd.problem;

import org.jspecify.annotations.NullMarked;
