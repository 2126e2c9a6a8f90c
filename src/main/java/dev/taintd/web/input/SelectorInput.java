package dev.taintd.web.input;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.LabelSelector;
import dev.taintd.model.NodeAffinity;
import dev.taintd.model.Requirement;
import dev.taintd.model.Selector;
import dev.taintd.model.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads label selectors and node affinity in Kubernetes' shapes. */
public final class SelectorInput {

    private static final int MAX_TERMS = 256;
    private static final int MAX_VALUES = 10_000;
    private static final List<Requirement.Operator> ANY = List.of(Requirement.Operator.values());
    private static final List<Requirement.Operator> SETS = ANY.subList(0, 4);
    private static final List<Requirement.Operator> MEMBERSHIP = ANY.subList(0, 2);

    private SelectorInput() {}

    /** A selector as kubectl spells it. An empty one is refused: left out by a slip, it would pick everything. */
    public static @Nullable Selector selector(Input in) {
        if (in.written() && !in.present()) {
            in.fault("may not be empty");
        }
        return in.parsed(Selector::parse);
    }

    public static @Nullable LabelSelector labelSelector(Input in) {
        LabelSelector selector = new LabelSelector(
                MetaInput.labels(in.get("matchLabels")),
                in.get("matchExpressions").list(MAX_TERMS, entry -> expression(entry, SETS)));
        in.rejectOthers();
        return in.present() ? selector : null;
    }

    public static @Nullable NodeAffinity nodeAffinity(Input in) {
        if (!in.present()) {
            return null;
        }
        NodeAffinity.Required required = required(in.get("requiredDuringSchedulingIgnoredDuringExecution"));
        List<NodeAffinity.Preferred> preferred =
                in.get("preferredDuringSchedulingIgnoredDuringExecution").list(MAX_TERMS, SelectorInput::preferred);
        in.rejectOthers();
        return required == null && preferred.isEmpty() ? null : new NodeAffinity(required, preferred);
    }

    private static NodeAffinity.@Nullable Required required(Input in) {
        if (!in.present()) {
            return null;
        }
        Input field = in.get("nodeSelectorTerms");
        List<NodeAffinity.Term> terms = field.list(MAX_TERMS, SelectorInput::term);
        if (terms.isEmpty()) {
            field.fault("must have at least one term");
        }
        in.rejectOthers();
        return new NodeAffinity.Required(terms);
    }

    private static NodeAffinity.Preferred preferred(Input in) {
        int weight = requireNonNullElse(in.get("weight").required().integer(1, 100), 1);
        NodeAffinity.Term preference = term(in.get("preference"));
        in.rejectOthers();
        return new NodeAffinity.Preferred(weight, preference);
    }

    private static NodeAffinity.Term term(Input in) {
        NodeAffinity.Term term = new NodeAffinity.Term(
                in.get("matchExpressions").list(MAX_TERMS, entry -> expression(entry, ANY)),
                in.get("matchFields").list(MAX_TERMS, SelectorInput::field));
        in.rejectOthers();
        return term;
    }

    private static Requirement expression(Input in, List<Requirement.Operator> operators) {
        String key = in.get("key").required().text(Syntax.KEY);
        Requirement.Operator operator = in.get("operator").required().oneOf(operators);
        Input valuesField = in.get("values");
        List<String> values = valuesField.list(MAX_VALUES, Input::text);
        in.rejectOthers();
        if (operator == null) {
            return new Requirement(key, Requirement.Operator.Exists, List.of());
        }
        String needed = switch (operator) {
            case In, NotIn -> values.isEmpty() ? "at least one value" : null;
            case Exists, DoesNotExist -> values.isEmpty() ? null : "no values";
            case Gt, Lt -> values.size() == 1 ? null : "exactly one value";
        };
        if (needed != null) {
            valuesField.fault(operator + " takes " + needed);
        }
        return new Requirement(key, operator, values);
    }

    private static Requirement field(Input in) {
        Requirement requirement = expression(in, MEMBERSHIP);
        if (!requirement.key().equals(NodeAffinity.NAME_FIELD)
                || requirement.values().size() != 1) {
            in.fault("matchFields takes only the key " + NodeAffinity.NAME_FIELD + ", with exactly one value");
        }
        return requirement;
    }
}
