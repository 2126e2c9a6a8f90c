package dev.taintd.alert;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The latest that taintd has heard of one alert.
 *
 * @param endedAt null while it fires
 */
record Heard(Instant startsAt, @Nullable Instant endedAt, Instant heardAt) {

    /**
     * A sender's replicas repeat each other within minutes. After this time a "firing" is believed whatever its start, since
     * Alertmanager also resolves an alert that it merely has not heard of for a while, and then fires it with its old start.
     */
    private static final Duration ECHO = Duration.ofMinutes(15);

    private static final Comparator<Heard> BY_AGE = Comparator.comparing(
                    (Heard heard) -> requireNonNullElse(heard.endedAt, heard.startsAt))
            .thenComparing(Heard::startsAt)
            .thenComparing(heard -> heard.endedAt != null);

    /** Empty for an alert without a start, which is always news. */
    static Optional<Heard> of(Alert alert, Instant now) {
        return Optional.ofNullable(alert.startsAt())
                .map(start -> new Heard(start, alert.isResolved() ? Times.later(start, alert.endsAt()) : null, now));
    }

    boolean isOutdatedBy(Heard known) {
        return BY_AGE.compare(this, known) < 0 && (endedAt != null || heardAt.isBefore(known.heardAt.plus(ECHO)));
    }

    boolean repeats(Heard known) {
        return BY_AGE.compare(this, known) == 0;
    }
}
