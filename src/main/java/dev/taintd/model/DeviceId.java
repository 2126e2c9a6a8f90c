package dev.taintd.model;

import org.jspecify.annotations.Nullable;

/** Identifies a device on its node. */
public record DeviceId(String name, String driver, String pool) {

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
}
