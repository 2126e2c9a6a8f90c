package dev.taintd.eviction;

import dev.taintd.rules.TokenBucket;
import dev.taintd.store.draft.Draft;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Rate limits that hold over replicas and restarts. Spend from one only in a turn of its own. */
@Component
public class RateLimits {

    private final RateLimitRepository rows;

    RateLimits(RateLimitRepository rows) {
        this.rows = rows;
    }

    /** @param burst how many tokens the bucket saves up */
    public TokenBucket open(String name, double perSecond, double burst, Instant now) {
        return new TokenBucket(
                perSecond,
                burst,
                rows.findById(name).map(RateLimitEntity::emptyAt).orElse(Instant.EPOCH),
                now);
    }

    public void save(Draft draft, String name, TokenBucket bucket) {
        if (bucket.spent()) {
            draft.alsoWrite(() -> rows.save(new RateLimitEntity(name, bucket.emptyAt())));
        }
    }

    /** Forgets what was owed, as when the rate changes. */
    public void reset(Draft draft, String name) {
        draft.alsoWrite(() -> rows.deleteById(name));
    }
}
