package dev.taintd.ops.security;

import dev.taintd.access.Caller;
import dev.taintd.access.Role;
import dev.taintd.model.Hold;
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

    static Caller of(String name, Role role, @Nullable Set<String> namespaces, @Nullable Set<String> taintKeys) {
        return new Caller(
                name, role, namespaces == null ? Set.of() : namespaces, taintKeys == null ? Set.of() : taintKeys);
    }
}
