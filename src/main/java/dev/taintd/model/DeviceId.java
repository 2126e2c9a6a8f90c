package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Identifies a device on its node. */
@Schema(requiredProperties = {"name", "driver"})
public record DeviceId(
        String name,
        String driver,
        @Schema(description = "By default the node's name.") String pool) {

    /** What is null matches anything. */
    public boolean matches(@Nullable String wantedName, @Nullable String wantedDriver, @Nullable String wantedPool) {
        return (wantedName == null || wantedName.equals(name))
                && (wantedDriver == null || wantedDriver.equals(driver))
                && (wantedPool == null || wantedPool.equals(pool));
    }

    @Override
    public String toString() {
        return driver + "/" + pool + "/" + name;
    }

    /** The way back from {@link #toString}. Only a pool may have slashes of its own. */
    public static DeviceId parse(String text) {
        int first = text.indexOf('/');
        int last = text.lastIndexOf('/');
        return new DeviceId(text.substring(last + 1), text.substring(0, first), text.substring(first + 1, last));
    }
}
