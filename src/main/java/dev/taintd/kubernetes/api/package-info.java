/** The Kubernetes door: the routes under /api and /apis, a translation onto the services of the native API. */
@NullMarked
package dev.taintd.kubernetes.api;

import org.jspecify.annotations.NullMarked;
