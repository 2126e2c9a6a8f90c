package dev.taintd.placement;

import dev.taintd.model.Syntax;
import dev.taintd.problem.Violation;
import dev.taintd.rules.ResourceScoring;
import dev.taintd.rules.ScoringCurve;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param enabled off: taintd never chooses a node or preempts
 * @param shape utilization:score pairs for RequestedToCapacityRatio; without it, the least allocated node wins
 * @param resourceWeights resource:weight pairs
 */
@ConfigurationProperties("taintd.placement")
record PlacementSettings(
        @DefaultValue("true") boolean enabled,
        @Nullable String shape,
        @DefaultValue("cpu:1,memory:1") String resourceWeights) {

    private static final Pattern WEIGHT = Pattern.compile("\\s*([^\\s:=]+)\\s*[:=]\\s*(100|[1-9][0-9]?)\\s*");

    PlacementSettings {
        scoring(shape, resourceWeights);
    }

    ResourceScoring scoring() {
        return scoring(shape, resourceWeights);
    }

    private static ResourceScoring scoring(@Nullable String shape, String resourceWeights) {
        List<ResourceScoring.Weight> weights = new ArrayList<>();
        for (String part : resourceWeights.split(",", -1)) {
            Matcher pair = WEIGHT.matcher(part);
            if (!pair.matches() || !Syntax.KEY.accepts(pair.group(1))) {
                throw new IllegalArgumentException("taintd.placement.resource-weights: " + Violation.quote(part)
                        + " is not a resource and a weight from 1 to 100, as in cpu:1,memory:1,nvidia.com/gpu:5");
            }
            weights.add(new ResourceScoring.Weight(pair.group(1), Integer.parseInt(pair.group(2))));
        }
        try {
            return new ResourceScoring(
                    shape == null || shape.isBlank() ? null : ScoringCurve.parse(shape), List.copyOf(weights));
        } catch (IllegalArgumentException wrong) {
            throw new IllegalArgumentException("taintd.placement.shape: " + wrong.getMessage());
        }
    }
}
