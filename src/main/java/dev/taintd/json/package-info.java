/** The one JSON dialect of requests, answers, events and stored rows. */
@NullMarked
package dev.taintd.json;

import org.jspecify.annotations.NullMarked;
