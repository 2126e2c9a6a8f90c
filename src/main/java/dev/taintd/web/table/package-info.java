/** Lists as plain text and as CSV. */
@NullMarked
package dev.taintd.web.table;

import org.jspecify.annotations.NullMarked;
