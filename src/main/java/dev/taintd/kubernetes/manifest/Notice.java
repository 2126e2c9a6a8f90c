package dev.taintd.kubernetes.manifest;

import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import org.jspecify.annotations.Nullable;

/** A warning, and the object that drew it. */
public record Notice(String kind, @Nullable String namespace, String name, Warning.Code code, String detail) {

    @Override
    public String toString() {
        return kind + " " + new Ref(namespace, name) + ": " + code + ": " + detail;
    }
}
