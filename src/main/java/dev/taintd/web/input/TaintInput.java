package dev.taintd.web.input;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Effect;
import dev.taintd.model.Hold;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.HoldTerms;
import dev.taintd.model.Release;
import dev.taintd.model.Syntax;
import dev.taintd.model.Taint;
import dev.taintd.model.Toleration;
import dev.taintd.problem.Violation;
import dev.taintd.rules.Matching;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads taints and tolerations, with Kubernetes' validation. */
public enum TaintInput {
    NODE(256, Effect.NoSchedule, Effect.PreferNoSchedule, Effect.NoExecute),
    DEVICE(16, Effect.None, Effect.NoSchedule, Effect.NoExecute);

    /** A century: the bound of every span of time but a toleration's. */
    public static final long MAX_SECONDS = 100L * 365 * 24 * 3600;

    private static final int MAX_HOLDER_LENGTH = 253;
    public static final int MAX_REASON_LENGTH = 1024;
    private static final List<String> READ_ONLY = List.of("timeAdded", "failingSince", "holds");

    private final int limit;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Effect> effects;

    TaintInput(int limit, Effect... effects) {
        this.limit = limit;
        this.effects = List.of(effects);
    }

    /** How many taints one node or device may carry, and how many tolerations one pod or claim. */
    public int limit() {
        return limit;
    }

    public List<Effect> effects() {
        return effects;
    }

    public List<HoldRequest> taints(Input in) {
        return in.distinctList(
                limit,
                this::taint,
                request -> request.taint().withValue(""),
                "taints must be unique by key and effect pair");
    }

    /** An object, or a string as kubectl spells it. */
    public HoldRequest taint(Input in) {
        if (in.required().json().isString()) {
            return HoldRequest.of(requireNonNullElse(in.parsed(this::parse), Taint.of("", Effect.NoSchedule)));
        }
        Taint taint = new Taint(
                in.get("key").required().text(Syntax.KEY),
                in.get("value").text(Syntax.VALUE),
                requireNonNullElse(in.get("effect").required().oneOf(effects), Effect.NoSchedule));
        HoldRequest request = new HoldRequest(
                taint,
                holder(in.get("holder")),
                in.get("overwrite").flag(false),
                new HoldTerms(
                        in.get("reason").optionalText(MAX_REASON_LENGTH),
                        in.get("startsAt").time(),
                        in.get("ttlSeconds").number(1, MAX_SECONDS),
                        in.get("respectBudgetsForSeconds").number(0, MAX_SECONDS)));
        in.rejectOthers(READ_ONLY);
        return request;
    }

    /**
     * Reads {@code key=value:Effect} or {@code key:Effect}.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public Taint parse(String text) {
        String[] halves = text.split(":", -1);
        String[] pair = halves[0].split("=", -1);
        if (halves.length != 2 || pair.length > 2) {
            throw new IllegalArgumentException(
                    Violation.quote(text) + " is not a taint: write key=value:Effect or key:Effect");
        }
        String value = pair.length == 2 ? pair[1] : "";
        return new Taint(
                Syntax.KEY.checked(pair[0]), Syntax.VALUE.checked(value), Spelling.constant(halves[1], effects));
    }

    public Release release(Input in) {
        Release release = new Release(
                in.get("key").required().text(Syntax.KEY),
                in.get("effect").oneOf(effects),
                holder(in.get("holder")),
                in.get("force").flag(false));
        in.rejectOthers();
        return release;
    }

    public List<Toleration> tolerations(Input in) {
        return in.list(limit, this::toleration);
    }

    Toleration toleration(Input in) {
        Input operatorField = in.get("operator");
        Input valueField = in.get("value");
        Input effectField = in.get("effect");
        Input keyField = in.get("key");
        String key = keyField.text(
                operatorField.json().stringValue("").equals(Toleration.Operator.Prefix.name())
                        ? Syntax.KEY_PREFIX
                        : Syntax.KEY);
        List<Toleration.Operator> operators = this == NODE
                ? List.of(Toleration.Operator.values())
                : List.of(Toleration.Operator.Equal, Toleration.Operator.Exists, Toleration.Operator.Prefix);
        Toleration.Operator operator = requireNonNullElse(operatorField.oneOf(operators), Toleration.Operator.Equal);
        Effect effect = effectField.oneOf(this == NODE ? effects : List.of(Effect.NoSchedule, Effect.NoExecute));
        Long seconds = in.get("tolerationSeconds").number(Long.MIN_VALUE, Long.MAX_VALUE);
        String value = operator == Toleration.Operator.Equal ? valueField.text(Syntax.VALUE) : valueField.text();
        in.rejectOthers();

        if (key.isEmpty() && operator == Toleration.Operator.Prefix) {
            keyField.fault("is required with Prefix; to match every taint, use Exists");
        } else if (key.isEmpty() && operator != Toleration.Operator.Exists) {
            operatorField.fault(
                    "operator must be Exists when `key` is empty, which means \"match all values and all keys\"");
        }
        if ((operator == Toleration.Operator.Exists || operator == Toleration.Operator.Prefix) && !value.isEmpty()) {
            valueField.fault("value must be empty when `operator` is '" + operator + "'");
        }
        if ((operator == Toleration.Operator.Gt || operator == Toleration.Operator.Lt)
                && Matching.number(value) == null) {
            valueField.fault(Violation.quote(value) + " is not a 64-bit integer without leading zeros, which "
                    + operator + " needs");
        }
        // On a device an empty effect covers eviction too, so it may have seconds.
        if (seconds != null && effect != Effect.NoExecute && (this == NODE || effect != null)) {
            effectField.fault("effect must be 'NoExecute' when `tolerationSeconds` is set");
        }
        return new Toleration(key, operator, value, effect, seconds);
    }

    private static @Nullable String holder(Input in) {
        String holder = in.optionalText(MAX_HOLDER_LENGTH);
        if (holder != null && Hold.isReserved(holder)) {
            in.fault(Violation.quote(holder) + " is reserved for taintd's own holds");
        }
        return holder;
    }
}
