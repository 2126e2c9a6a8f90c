package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Map;

/** What a controller makes its pods from. */
public record PodTemplate(
        Map<String, String> labels,
        Map<String, String> annotations,
        @JsonUnwrapped PodSpec spec) {}
