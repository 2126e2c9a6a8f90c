/** What a write will do to the running pods: the forecast, and the guards that can refuse the write for it. */
@NullMarked
package dev.taintd.impact;

import org.jspecify.annotations.NullMarked;
