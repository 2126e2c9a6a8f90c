/** Many nodes, heartbeats, finishes and pods in one request, by the readers and services of their single calls. */
@NullMarked
package dev.taintd.batch;

import org.jspecify.annotations.NullMarked;
