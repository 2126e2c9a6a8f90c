/** Who is calling, and what their role lets them do. Services ask here, so every door has the same rules. */
@NullMarked
package dev.taintd.access;

import org.jspecify.annotations.NullMarked;
