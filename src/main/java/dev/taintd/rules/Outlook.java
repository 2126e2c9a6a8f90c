package dev.taintd.rules;

import dev.taintd.model.Countdown;
import dev.taintd.model.Times;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What will become of a bound pod if nothing changes but the time. Null is never.
 *
 * @param cause the countdown that will run out while its taint is still there
 * @param forcedAt when it goes whatever its budgets say
 * @param ignoresBudgets whether the budgets have no say at all then
 */
public record Outlook(@Nullable Countdown cause, @Nullable Instant forcedAt, boolean ignoresBudgets) {
    public static final Outlook STAYS = new Outlook(null, null, false);

    public @Nullable Instant dueAt() {
        return cause == null ? null : cause.evictAt();
    }

    /** Of two countdowns, or of two pods that go together. */
    public Outlook sooner(Outlook other) {
        Instant forced = Times.earlier(forcedAt, other.forcedAt);
        return new Outlook(
                Objects.equals(dueAt(), Times.earlier(dueAt(), other.dueAt())) ? cause : other.cause,
                forced,
                (ignoresBudgets && Objects.equals(forcedAt, forced))
                        || (other.ignoresBudgets && Objects.equals(other.forcedAt, forced)));
    }
}
