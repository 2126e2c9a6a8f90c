package dev.taintd.kubernetes.translation;

import org.jspecify.annotations.Nullable;

/**
 * @param driver null unless its selectors plainly name one
 * @param extendedResource the name by which a container may request its devices
 */
public record DeviceClass(
        String name, @Nullable String driver, @Nullable String extendedResource) {

    /** With a class's name after it, an extended resource that every class has. */
    public static final String RESOURCE_PREFIX = "deviceclass.resource.kubernetes.io/";
}
