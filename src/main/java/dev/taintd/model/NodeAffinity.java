package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Schema(description = "As in Kubernetes.")
public record NodeAffinity(
        @JsonProperty("requiredDuringSchedulingIgnoredDuringExecution") @Nullable
        Required required,

        @JsonProperty("preferredDuringSchedulingIgnoredDuringExecution") @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Preferred> preferred) {

    public static final String NAME_FIELD = "metadata.name";

    /** Any one term must match. */
    @Schema(name = "NodeSelector", requiredProperties = "nodeSelectorTerms")
    public record Required(List<Term> nodeSelectorTerms) {}

    @Schema(name = "PreferredTerm", requiredProperties = "weight")
    public record Preferred(int weight, Term preference) {}

    /** Every requirement must hold; a term without any matches nothing. */
    @Schema(name = "NodeSelectorTerm")
    public record Term(
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Requirement> matchExpressions,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Requirement> matchFields) {

        boolean matches(Meta node) {
            return !(matchExpressions.isEmpty() && matchFields.isEmpty())
                    && Requirement.allHold(matchExpressions, node.labels())
                    && (matchFields.isEmpty() || Requirement.allHold(matchFields, Map.of(NAME_FIELD, node.name())));
        }
    }

    /** Requires this one node, and keeps the preferences of the given affinity. */
    public static NodeAffinity pinnedTo(String node, @Nullable NodeAffinity original) {
        Term term = new Term(List.of(), List.of(Requirement.in(NAME_FIELD, node)));
        return new NodeAffinity(new Required(List.of(term)), original == null ? List.of() : original.preferred);
    }

    /** The one node that it allows by name, if that is all it allows. */
    public Optional<String> pinnedNode() {
        if (required == null || required.nodeSelectorTerms().size() != 1) {
            return Optional.empty();
        }
        return required.nodeSelectorTerms().get(0).matchFields().stream()
                .filter(field -> field.operator() == Requirement.Operator.In)
                .map(field -> field.values().get(0))
                .findFirst();
    }

    public boolean allows(Meta node) {
        return required == null || required.nodeSelectorTerms().stream().anyMatch(term -> term.matches(node));
    }

    public int preferenceFor(Meta node) {
        int sum = 0;
        for (Preferred term : preferred) {
            sum += term.preference().matches(node) ? term.weight() : 0;
        }
        return sum;
    }
}
