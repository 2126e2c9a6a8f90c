package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;

/** A device that a pod holds, and the claim that it serves. */
public record Allocation(String claim, @JsonUnwrapped DeviceId device) {}
