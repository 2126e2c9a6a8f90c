/** Applies and evaluates Kubernetes manifests. */
@NullMarked
package dev.taintd.manifest;

import org.jspecify.annotations.NullMarked;
