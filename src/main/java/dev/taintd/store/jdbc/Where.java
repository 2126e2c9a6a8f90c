package dev.taintd.store.jdbc;

import dev.taintd.model.Requirement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The conditions of a query whose filters are optional. Users' text only ever travels as a parameter. */
public final class Where {

    private final StringJoiner conditions = new StringJoiner(" and ", " where ", " ").setEmptyValue(" ");
    private final List<Object> parameters = new ArrayList<>();

    public Where and(String condition, Object... values) {
        conditions.add(condition);
        parameters.addAll(Arrays.asList(values));
        return this;
    }

    public Where equal(String column, @Nullable String value) {
        return value == null ? this : and(column + " = ?", value);
    }

    /** One value is spelled as an equality, which lets an index deliver its rows in order. */
    public Where in(String column, Collection<String> values) {
        return switch (values.size()) {
            case 0 -> this;
            case 1 -> equal(column, values.iterator().next());
            default -> and(column + " = any (?)", (Object) values.toArray(String[]::new));
        };
    }

    public Where labels(List<Requirement> requirements) {
        for (Requirement requirement : requirements) {
            String key = requirement.key();
            Object values = requirement.values().toArray(String[]::new);
            String number = "case when labels ->> ? ~ '^[0-9]+$' then (labels ->> ?)::numeric end";
            switch (requirement.operator()) {
                case In -> and("labels ->> ? = any (?)", key, values);
                case NotIn -> and("coalesce(labels ->> ? <> all (?), true)", key, values);
                case Exists -> and("labels ->> ? is not null", key);
                case DoesNotExist -> and("labels ->> ? is null", key);
                case Gt ->
                    and(number + " > ?::numeric", key, key, requirement.values().get(0));
                case Lt ->
                    and(number + " < ?::numeric", key, key, requirement.values().get(0));
            }
        }
        return this;
    }

    public Where copy() {
        Where copy = new Where();
        copy.conditions.merge(conditions);
        copy.parameters.addAll(parameters);
        return copy;
    }

    public Object[] parameters() {
        return parameters.toArray();
    }

    @Override
    public String toString() {
        return conditions.toString();
    }
}
