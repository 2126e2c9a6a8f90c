/**
 * Connects taintd to a real Kubernetes cluster, as one more platform: it reports what runs, and carries out what is due.
 * Each part compares two states and reacts to no event, so nothing needs recovering after a crash.
 */
@NullMarked
package dev.taintd.kubernetes.connector;

import org.jspecify.annotations.NullMarked;
