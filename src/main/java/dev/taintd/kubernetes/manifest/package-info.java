/** Reads a body of Kubernetes objects into taintd's terms, for applying and for the gate. */
@NullMarked
package dev.taintd.kubernetes.manifest;

import org.jspecify.annotations.NullMarked;
