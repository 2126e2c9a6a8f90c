/** Runs the background jobs. */
@NullMarked
package dev.taintd.job;

import org.jspecify.annotations.NullMarked;
