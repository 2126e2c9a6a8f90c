package dev.taintd.web;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks the {@link Payload} parameter of a route, and tells the API document what it holds. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Body {

    /** The record whose shape the body has; by default the one that the route answers with. */
    Class<?> value() default Void.class;

    boolean required() default true;
}
