package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "TaintRequest",
        description = "A taint as a caller sends it. The string `\"key=value:Effect\"` is accepted in its place.")
@StringForm(name = "TaintOrString", pattern = "^[^:]+:[A-Za-z]+$")
public record HoldRequest(
        @JsonUnwrapped Taint taint,

        @Schema(description = "By default the caller. `taintd` is reserved.") @Nullable
        String holder,

        @Schema(description = "Lets a holder change its value, and gives that value to every hold.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean overwrite,

        @JsonUnwrapped HoldTerms terms) {
    public static HoldRequest of(Taint taint) {
        return new HoldRequest(taint, null, false, HoldTerms.NONE);
    }

    public HoldRequest overwriting() {
        return new HoldRequest(taint, holder, true, terms);
    }

    /** Whether it only repeats a stored taint, as a body that was read and sent back does. A time to live is a renewal. */
    public boolean echoes(HeldTaint stored) {
        boolean bare = holder == null && terms.startingAt(null).equals(HoldTerms.NONE);
        return taint.equals(stored.taint())
                && (terms.startsAt() == null || terms.startsAt().equals(stored.startsAt()))
                && terms.ttlSeconds() == null
                && (bare
                        || stored.holds().stream()
                                .anyMatch(hold -> (holder == null || holder.equals(hold.holder()))
                                        && terms.equals(hold.terms())));
    }
}
