package dev.taintd.model;

/** Identifies a device on its node. */
public record DeviceId(String name, String driver, String pool) {

    @Override
    public String toString() {
        return driver + "/" + pool + "/" + name;
    }
}
