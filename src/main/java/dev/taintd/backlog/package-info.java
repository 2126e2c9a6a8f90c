/** Brings pods and nodes in step with a change: in its own turn if they are few, and else in short turns afterwards. */
@NullMarked
package dev.taintd.backlog;

import org.jspecify.annotations.NullMarked;
