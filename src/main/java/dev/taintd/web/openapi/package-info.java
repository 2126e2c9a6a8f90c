/** The OpenAPI document: the routes that springdoc finds, the records' shapes, and the words of guide.yaml. */
@NullMarked
package dev.taintd.web.openapi;

import org.jspecify.annotations.NullMarked;
