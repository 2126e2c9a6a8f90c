/** Standing rules, which hold a taint on every matching node or device, now and later. */
@NullMarked
package dev.taintd.taintrule;

import org.jspecify.annotations.NullMarked;
