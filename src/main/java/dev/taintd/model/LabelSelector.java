package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A label selector in the shape that Kubernetes objects use. An empty one picks everything. */
public record LabelSelector(
        @JsonInclude(value = JsonInclude.Include.NON_EMPTY, content = JsonInclude.Include.ALWAYS)
        Map<String, String> matchLabels,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Requirement> matchExpressions) {

    public List<Requirement> requirements() {
        List<Requirement> all = new ArrayList<>(matchExpressions);
        matchLabels.forEach((key, value) -> all.add(Requirement.in(key, value)));
        return all;
    }

    public boolean matches(Map<String, String> labels) {
        return labels.entrySet().containsAll(matchLabels.entrySet()) && Requirement.allHold(matchExpressions, labels);
    }
}
