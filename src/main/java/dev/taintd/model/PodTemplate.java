package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a controller makes its pods from. */
public record PodTemplate(
        Map<String, String> labels,
        Map<String, String> annotations,
        @JsonUnwrapped PodSpec spec,

        @Schema(description = "False makes its pods start unready, until their platform says otherwise.") @Nullable
        Boolean ready) {
    public PodTemplate {
        ready = Boolean.FALSE.equals(ready) ? Boolean.FALSE : null;
    }

    public PodTemplate withSpec(PodSpec newSpec) {
        return new PodTemplate(labels, annotations, newSpec, ready);
    }
}
