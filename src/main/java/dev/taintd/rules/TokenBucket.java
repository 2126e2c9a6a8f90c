package dev.taintd.rules;

import dev.taintd.model.Times;
import java.time.Duration;
import java.time.Instant;

/** A rate limit at one moment. Its whole state is the time at which it was, or will be, empty. */
public final class TokenBucket {

    private final double nanosPerToken;
    private final Instant now;
    private Instant emptyAt;
    private boolean spent;

    public TokenBucket(double perSecond, double burst, Instant emptyAt, Instant now) {
        this.nanosPerToken = 1e9 / perSecond;
        this.now = now;
        this.emptyAt = Times.later(now.minus(worth(burst)), emptyAt);
    }

    public boolean hasToken() {
        return !nextTokenAt().isAfter(now);
    }

    public Instant nextTokenAt() {
        return emptyAt.plus(worth(1));
    }

    /** May run into debt, so that a group larger than the bucket still goes, and the average rate still holds. */
    public void spend(int tokens) {
        emptyAt = emptyAt.plus(worth(tokens));
        spent = true;
    }

    public boolean spent() {
        return spent;
    }

    public Instant emptyAt() {
        return emptyAt;
    }

    private Duration worth(double tokens) {
        return Duration.ofNanos((long) (tokens * nanosPerToken));
    }
}
