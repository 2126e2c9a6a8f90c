/** Reads users' JSON into the model, and collects every fault with its place instead of stopping at the first. */
@NullMarked
package dev.taintd.web.input;

import org.jspecify.annotations.NullMarked;
