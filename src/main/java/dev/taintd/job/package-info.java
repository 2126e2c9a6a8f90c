/** The one shape of a background job, and what runs them. */
@NullMarked
package dev.taintd.job;

import org.jspecify.annotations.NullMarked;
