package dev.taintd.kubernetes.yaml;

/** The bounds of a manifest. Those on one object lie well above the 3 MiB that Kubernetes takes. */
public final class Limits {

    /** Of the body, and of what its aliases expand it to. */
    public static final int BODY_BYTES = 64 << 20;

    static final int VALUES_PER_OBJECT = 250_000;
    static final int CHARACTERS_PER_VALUE = 8 << 20;

    private Limits() {}
}
