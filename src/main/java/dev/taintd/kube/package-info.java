/** The Kubernetes door: the routes under /api and /apis, a translation onto the services of the native API. */
@NullMarked
package dev.taintd.kube;

import org.jspecify.annotations.NullMarked;
