package dev.taintd.model;

import org.jspecify.annotations.Nullable;

/**
 * A request to let go of a taint.
 *
 * @param effect null for every effect of the key
 * @param holder null for the caller
 * @param force releases everybody's holds
 */
public record Release(
        String key, @Nullable Effect effect, @Nullable String holder, boolean force) {

    public boolean covers(Taint taint) {
        return key.equals(taint.key()) && (effect == null || effect == taint.effect());
    }
}
