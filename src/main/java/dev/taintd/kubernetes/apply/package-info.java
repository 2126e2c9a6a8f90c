/** Applies Kubernetes manifests to the stored fleet. */
@NullMarked
package dev.taintd.kubernetes.apply;

import org.jspecify.annotations.NullMarked;
