/** Every decision, as functions from values to values: no Spring, no SQL and no clock. */
@NullMarked
package dev.taintd.rules;

import org.jspecify.annotations.NullMarked;
