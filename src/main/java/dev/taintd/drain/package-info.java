/** Rolling maintenance: a drain takes its nodes a few at a time, by holds on them. */
@NullMarked
package dev.taintd.drain;

import org.jspecify.annotations.NullMarked;
