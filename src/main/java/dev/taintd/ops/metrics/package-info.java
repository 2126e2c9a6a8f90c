/** Gauges of the whole fleet, for Prometheus. Counters and timers live with the work that they count. */
@NullMarked
package dev.taintd.ops.metrics;

import org.jspecify.annotations.NullMarked;
