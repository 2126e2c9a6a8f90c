/** Keeps each pod's deadline in step with its taints, and ends pods: on time, under the brakes, and with a cause. */
@NullMarked
package dev.taintd.eviction;

import org.jspecify.annotations.NullMarked;
