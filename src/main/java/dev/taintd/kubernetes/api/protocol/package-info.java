/** Kubernetes' conventions on the wire, whatever the kind: bodies, options, patches, tables and Status answers. */
@NullMarked
package dev.taintd.kubernetes.api.protocol;

import org.jspecify.annotations.NullMarked;
