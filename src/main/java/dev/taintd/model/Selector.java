package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.taintd.problem.Violation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A label selector as kubectl spells it: {@code pool=gpu,zone in (a,b),!spot}. */
public record Selector(@JsonValue String text, List<Requirement> requirements) {

    public static final Selector EVERYTHING = new Selector("", List.of());

    private static final int MAX_LENGTH = 8192;
    private static final String WORD = "[^\\s,()!=<>]";
    private static final Pattern CLAUSE = Pattern.compile(
            "\\s*+(?<not>!\\s*+)?(?<key>%1$s++)\\s*+(?:(?<sign>==|!=|[=<>])\\s*+(?<value>%1$s*+)|(?<set>in|notin)\\s*+\\((?<values>[^()]*+)\\))?\\s*+(?<end>,|\\z)"
                    .formatted(WORD));

    /** @throws IllegalArgumentException with a message for the user */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Selector parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("a label selector may have at most " + MAX_LENGTH + " characters");
        }
        List<Requirement> requirements = new ArrayList<>();
        Matcher clause = CLAUSE.matcher(text);
        int at = 0;
        do {
            if (!clause.region(at, text.length()).lookingAt()
                    || (clause.group("not") != null && (clause.group("sign") != null || clause.group("set") != null))) {
                throw new IllegalArgumentException(
                        "%s is not a label selector from character %d on: write key=value, key!=value, key, !key, key in (a,b) or key notin (a,b), joined by commas"
                                .formatted(Violation.quote(text), at + 1));
            }
            requirements.add(requirement(clause));
            at = clause.end();
        } while (!clause.group("end").isEmpty());
        return new Selector(text, List.copyOf(requirements));
    }

    public boolean matches(Map<String, String> labels) {
        return Requirement.allHold(requirements, labels);
    }

    private static Requirement requirement(Matcher clause) {
        String key = Syntax.KEY.checked(clause.group("key"));
        if (clause.group("set") != null) {
            List<String> values = Arrays.stream(clause.group("values").split(",", -1))
                    .map(value -> Syntax.VALUE.checked(value.strip()))
                    .toList();
            return new Requirement(
                    key,
                    clause.group("set").equals("in") ? Requirement.Operator.In : Requirement.Operator.NotIn,
                    values);
        }
        String sign = clause.group("sign");
        if (sign == null) {
            return new Requirement(
                    key,
                    clause.group("not") == null ? Requirement.Operator.Exists : Requirement.Operator.DoesNotExist,
                    List.of());
        }
        String value = Syntax.VALUE.checked(clause.group("value"));
        Requirement.Operator operator = switch (sign) {
            case "!=" -> Requirement.Operator.NotIn;
            case ">" -> Requirement.Operator.Gt;
            case "<" -> Requirement.Operator.Lt;
            default -> Requirement.Operator.In;
        };
        if (!sign.endsWith("=") && Requirement.integer(value) == null) {
            throw new IllegalArgumentException(Violation.quote(value) + " is not an integer, which " + sign + " needs");
        }
        return new Requirement(key, operator, List.of(value));
    }
}
