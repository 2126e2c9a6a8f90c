/** What was closed when, by whom, and what it cost. */
@NullMarked
package dev.taintd.history;

import org.jspecify.annotations.NullMarked;
