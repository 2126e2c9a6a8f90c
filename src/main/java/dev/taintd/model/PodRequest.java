package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pod as a caller sends it.
 *
 * @param nodeName states where it already runs
 * @param devices states which devices it holds there; empty to let taintd choose
 */
public record PodRequest(
        @JsonUnwrapped Meta meta,
        @JsonUnwrapped PodSpec spec,
        @Nullable String nodeName,
        List<HeldDevice> devices) {

    /** The driver is the claim's; the pool is needed only to tell equal names apart. */
    public record HeldDevice(
            String claim, String name, @Nullable String pool) {}
}
