/** Pushes the feed to subscribers as Standard Webhooks: signed, in order, at least once. */
@NullMarked
package dev.taintd.webhook;

import org.jspecify.annotations.NullMarked;
