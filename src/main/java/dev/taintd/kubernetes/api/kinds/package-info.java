/** The kinds that the door serves: how each looks as a Kubernetes object, and what writing one means. */
@NullMarked
package dev.taintd.kubernetes.api.kinds;

import org.jspecify.annotations.NullMarked;
