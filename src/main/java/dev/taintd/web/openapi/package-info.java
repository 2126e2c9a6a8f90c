/** The OpenAPI document: what springdoc finds on the handlers and records, in the order of tour.yaml. */
@NullMarked
package dev.taintd.web.openapi;

import org.jspecify.annotations.NullMarked;
