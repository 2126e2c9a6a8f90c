/** Answers where a pod may run and why, and stores nothing. */
@NullMarked
package dev.taintd.evaluation;

import org.jspecify.annotations.NullMarked;
