/** Pods: submitting, binding, updating and ending them. */
@NullMarked
package dev.taintd.pod;

import org.jspecify.annotations.NullMarked;
