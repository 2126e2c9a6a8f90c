/** The feed over HTTP: CloudEvents by poll, long poll and stream. */
@NullMarked
package dev.taintd.event;

import org.jspecify.annotations.NullMarked;
