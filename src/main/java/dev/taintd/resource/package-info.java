/** What every catalog kind shares: create, read, list, replace, patch and delete, with versions, dry runs and events. */
@NullMarked
package dev.taintd.resource;

import org.jspecify.annotations.NullMarked;
