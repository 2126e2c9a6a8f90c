package dev.taintd.web;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The writes of this controller, or this one write, can evict, and take the {@link dev.taintd.access.Guards} as query parameters. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Guarded {
    /** The parameters that it takes; empty for all. */
    String[] only() default {};
}
