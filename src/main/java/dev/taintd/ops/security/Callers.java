package dev.taintd.ops.security;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.access.Role;
import dev.taintd.model.Hold;
import dev.taintd.model.Selector;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What static tokens and JWTs share in naming a caller. */
final class Callers {

    static final String NAME_RULE = "must be 1 to 253 printable characters, and not taintd or taintd/…";

    private static final Pattern NAME = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1,253}");

    private Callers() {}

    /** The name becomes the holder of the caller's taints, and {@code taintd} is the holder of the service's own. */
    static boolean isName(String name) {
        return NAME.matcher(name).matches() && !name.isBlank() && !Hold.isReserved(name);
    }

    static boolean isSelector(String text) {
        try {
            Selector.parse(text);
            return true;
        } catch (IllegalArgumentException wrong) {
            return false;
        }
    }

    /** Null is no limit. */
    static Caller of(
            String name,
            Set<Role> roles,
            @Nullable Set<String> namespaces,
            @Nullable Set<String> taintKeys,
            @Nullable String nodes) {
        return new Caller(
                name,
                Set.copyOf(roles),
                requireNonNullElse(namespaces, Set.of()),
                requireNonNullElse(taintKeys, Set.of()),
                nodes == null ? null : Selector.parse(nodes));
    }
}
