package dev.taintd.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Both ends belong to it. Null leaves one open. */
public record TimeRange(@Nullable Instant since, @Nullable Instant until) {

    public static final TimeRange ALWAYS = new TimeRange(null, null);

    public boolean contains(Instant time) {
        return (since == null || !time.isBefore(since)) && (until == null || !time.isAfter(until));
    }
}
