/** Reads YAML and JSON, as people save it, into one Kubernetes object at a time. */
@NullMarked
package dev.taintd.kubernetes.yaml;

import org.jspecify.annotations.NullMarked;
