package dev.taintd.ops.security;

import java.util.Locale;

/** What can narrow a caller's roles. */
enum Limit {
    NAMESPACES,
    TAINT_KEYS,
    NODES;

    /** As the settings spell it. */
    String setting() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
