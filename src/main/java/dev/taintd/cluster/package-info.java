/** What every replica knows of a connected Kubernetes cluster. The connector itself is in {@code kubernetes.connector}. */
@NullMarked
package dev.taintd.cluster;

import org.jspecify.annotations.NullMarked;
