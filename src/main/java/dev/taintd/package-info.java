/** Kubernetes' taints and tolerations as a standalone service. docs/architecture.md maps the packages. */
@NullMarked
package dev.taintd;

import org.jspecify.annotations.NullMarked;
