/** The CI gate: judges Kubernetes manifests, and stores nothing. */
@NullMarked
package dev.taintd.kubernetes.gate;

import org.jspecify.annotations.NullMarked;
