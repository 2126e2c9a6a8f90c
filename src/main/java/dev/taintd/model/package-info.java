/** The values that taintd stores and shows. Enum constants are spelled as Kubernetes and the API spell them. */
@NullMarked
package dev.taintd.model;

import org.jspecify.annotations.NullMarked;
