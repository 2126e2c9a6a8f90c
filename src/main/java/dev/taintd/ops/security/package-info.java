/** Who is calling: bearer tokens, OIDC, and the guards that keep a taintd without either to its own machine. */
@NullMarked
package dev.taintd.ops.security;

import org.jspecify.annotations.NullMarked;
