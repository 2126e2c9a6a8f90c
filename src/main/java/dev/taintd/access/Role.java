package dev.taintd.access;

public enum Role {
    VIEWER,
    PLATFORM,
    TAINTER,
    NODE,
    OPERATOR
}
