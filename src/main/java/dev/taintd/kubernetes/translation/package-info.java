/** Turns single Kubernetes objects into taintd's model, with faults that point at the Kubernetes field. */
@NullMarked
package dev.taintd.kubernetes.translation;

import org.jspecify.annotations.NullMarked;
