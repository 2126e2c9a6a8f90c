/** What every catalog kind shares: create, read, list, replace, patch and delete, with versions, dry runs and events. */
@NullMarked
package dev.taintd.web.crud;

import org.jspecify.annotations.NullMarked;
