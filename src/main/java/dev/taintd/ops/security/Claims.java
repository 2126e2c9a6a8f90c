package dev.taintd.ops.security;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.taintd.access.Caller;
import dev.taintd.access.Role;
import dev.taintd.ops.security.OidcTokens.NothingGranted;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the claims of a genuine token grant. Only a limit that is absent allows all; one that cannot be read allows nothing. */
record Claims(AuthSettings.Oidc settings, Map<String, ?> claims) {

    /** Stands for a claim that is null, is kept outside the token, or has a parent that is no object. */
    private static final Object UNREADABLE = new Object();

    Caller caller() {
        if (!(claim(settings.nameClaim()) instanceof String name) || !Callers.isName(name)) {
            throw refusal(settings.nameClaim(), Callers.NAME_RULE);
        }
        return Callers.of(name, roles(), names(settings.namespacesClaim()), names(settings.taintKeysClaim()), nodes());
    }

    private Set<Role> roles() {
        Set<String> values = strings(claim(settings.rolesClaim()));
        List<Role> claimed = Stream.of(Role.values())
                .filter(role -> settings.roles().isEmpty()
                        ? values.contains(role.name().toLowerCase(Locale.ROOT))
                        : values.stream().map(settings.roles()::get).anyMatch(role::equals))
                .toList();
        if (claimed.isEmpty()) {
            throw refusal(settings.rolesClaim(), "grants no role in taintd");
        }
        Set<Role> granted =
                claimed.stream().filter(role -> missingFor(role).isEmpty()).collect(toUnmodifiableSet());
        if (granted.isEmpty()) {
            throw new NothingGranted(claimed.stream()
                    .map(role -> "the role %s needs the claim '%s'"
                            .formatted(role.name().toLowerCase(Locale.ROOT), String.join("' and '", missingFor(role))))
                    .collect(joining("; ", "The token lacks a claim: ", "")));
        }
        return granted;
    }

    private List<String> missingFor(Role role) {
        return Stream.of(Limit.values())
                .filter(limit -> settings.requiredClaims().requires(role, limit))
                .map(settings::claimOf)
                .filter(name -> claim(name) == null)
                .toList();
    }

    /** Null for no limit. */
    private @Nullable String nodes() {
        Object claim = claim(settings.nodesClaim());
        if (claim != null && !(claim instanceof String text && Callers.isSelector(text))) {
            throw refusal(settings.nodesClaim(), "is not a label selector");
        }
        return (String) claim;
    }

    /** Null for no limit. */
    private @Nullable Set<String> names(String name) {
        Object claim = claim(name);
        if (claim != null && strings(claim).isEmpty()) {
            throw refusal(name, "allows nothing: it must be a list of names, or a string of them");
        }
        return claim == null ? null : strings(claim);
    }

    /** Null if it is absent. */
    private @Nullable Object claim(String path) {
        Object found = find(claims, path);
        // An issuer may move a long claim out of the token, and leave only its name in _claim_names.
        boolean movedOut = claims.get("_claim_names") instanceof Map<?, ?> moved && find(moved, path) != null;
        return found == null && movedOut ? UNREADABLE : found;
    }

    /** Any dot may be part of a name, as in URLs and {@code kubernetes.io}. The longest name that leads somewhere wins. */
    private static @Nullable Object find(Map<?, ?> object, String path) {
        if (object.containsKey(path)) {
            return object.get(path) == null ? UNREADABLE : object.get(path);
        }
        Object found = null;
        for (int dot = path.lastIndexOf('.'); dot > 0 && found == null; dot = path.lastIndexOf('.', dot - 1)) {
            String parent = path.substring(0, dot);
            if (object.containsKey(parent)) {
                found = object.get(parent) instanceof Map<?, ?> inner
                        ? find(inner, path.substring(dot + 1))
                        : UNREADABLE;
            }
        }
        return found;
    }

    /** A list of strings, or one string of words as in {@code scope}. */
    private static Set<String> strings(@Nullable Object claim) {
        Collection<?> values = claim instanceof String words
                ? List.of(words.split(" ", -1))
                : claim instanceof Collection<?> list ? list : List.of();
        return values.stream()
                .filter(value -> value instanceof String text && !text.isBlank())
                .map(Object::toString)
                .collect(toUnmodifiableSet());
    }

    private static NothingGranted refusal(String claim, String fault) {
        return new NothingGranted("The token's claim '%s' %s".formatted(claim, fault));
    }
}
