package dev.taintd.access;

import dev.taintd.model.Meta;
import dev.taintd.problem.ProblemType;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who asks for a write, and on what terms.
 *
 * @param ifMatch an If-Match header
 */
public record Call(Caller caller, boolean dryRun, @Nullable String ifMatch, Guards guards) {

    public static Call by(Caller caller) {
        return new Call(caller, false, null, Guards.NONE);
    }

    public Call withGuards(Guards newGuards) {
        return new Call(caller, dryRun, ifMatch, newGuards);
    }

    /** Refuses the call if it was made for another version. */
    public void requireCurrent(Meta stored) {
        if (ifMatch == null) {
            return;
        }
        Set<String> accepted = Set.of("*", '"' + stored.version() + '"', stored.version());
        if (Arrays.stream(ifMatch.split(",", -1)).map(String::strip).noneMatch(accepted::contains)) {
            throw ProblemType.STALE.because(
                    "%s is at version \"%s\" now; read it again".formatted(stored.ref(), stored.version()));
        }
    }
}
