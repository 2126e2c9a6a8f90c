/** Disruption budgets: how many of an application's pods may be away at once. */
@NullMarked
package dev.taintd.budget;

import org.jspecify.annotations.NullMarked;
