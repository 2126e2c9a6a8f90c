/** What all native routes share: bodies, parameters, pages and RFC 9457 answers. */
@NullMarked
package dev.taintd.web;

import org.jspecify.annotations.NullMarked;
