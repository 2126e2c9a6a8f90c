/** Daemon sets and jobs, and the one reconciler that keeps their pods. */
@NullMarked
package dev.taintd.workload;

import org.jspecify.annotations.NullMarked;
