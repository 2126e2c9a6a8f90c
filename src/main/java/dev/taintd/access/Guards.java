package dev.taintd.access;

import org.jspecify.annotations.Nullable;

/**
 * The limits that a caller puts on the impact of a write. Null is no limit.
 *
 * @param expect the digest of the preview that the caller confirms
 * @param relocate asks where the victims' replacements would go
 * @param showImpact asks for the impact in an answer that would not have it
 */
public record Guards(
        @Nullable Long maxEvictions,
        @Nullable Long maxStranded,
        @Nullable String expect,
        boolean relocate,
        boolean showImpact) {
    public static final Guards NONE = new Guards(null, null, null, false, false);

    public boolean needsRelocation() {
        return relocate || maxStranded != null;
    }

    public boolean limitAnything() {
        return maxEvictions != null || maxStranded != null || expect != null;
    }

    /** For a route that always answers with the impact. */
    public Guards showingImpact() {
        return new Guards(maxEvictions, maxStranded, expect, relocate, true);
    }

    /** The stricter of the two limits counts. */
    public Guards andMaxEvictions(@Nullable Long limit) {
        return limit == null || (maxEvictions != null && maxEvictions <= limit)
                ? this
                : new Guards(limit, maxStranded, expect, relocate, showImpact);
    }
}
