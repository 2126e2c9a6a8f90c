package dev.taintd.webhook;

import dev.taintd.store.feed.Gaps;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A subscription's secret and its place in the feed. It lives outside the feed, so a delivery makes no event and never
 * waits for the write lane. Replicas take turns on it by a lease, and its revision shuts out one whose lease has lapsed.
 */
@Entity
@Table(name = "webhook_delivery")
class Delivery {

    static final Duration LEASE = Duration.ofSeconds(5);

    @Id
    private String webhookUid;

    @Version
    private @Nullable Long revision;

    private String secret;

    /** The cursor: everything up to this event was delivered, unwanted or missed. */
    private long doneThrough;

    private long triedThrough;
    private long missedEvents;
    private int failures;
    private boolean disabled;
    private @Nullable String lastError;
    private @Nullable Instant waitingSince;
    private @Nullable Instant leasedUntil;
    private @Nullable Instant retryAt;
    private @Nullable Instant lastDeliveredAt;

    protected Delivery() {}

    Delivery(String webhookUid, Secret secret, long doneThrough) {
        this.webhookUid = webhookUid;
        this.secret = secret.text();
        this.doneThrough = doneThrough;
    }

    String webhookUid() {
        return webhookUid;
    }

    Secret secret() {
        return new Secret(secret);
    }

    long doneThrough() {
        return doneThrough;
    }

    long triedThrough() {
        return triedThrough;
    }

    long missedEvents() {
        return missedEvents;
    }

    boolean isWaiting() {
        return waitingSince != null;
    }

    boolean isDue(long head, Instant now) {
        boolean hasWork = doneThrough < head || waitingSince != null;
        return hasWork && !disabled && hasPassed(leasedUntil, now) && hasPassed(retryAt, now);
    }

    Delivery attempting(Message message, Instant now) {
        triedThrough = message.last().position().number();
        waitingSince = message.first().time();
        return leased(now);
    }

    Delivery leased(Instant now) {
        leasedUntil = now.plus(LEASE);
        return this;
    }

    void ended(DeliveryResult outcome, Instant now) {
        leasedUntil = null;
        if (outcome instanceof DeliveryResult.Failed failed) {
            failures++;
            lastError = failed.error();
            retryAt = now.plus(Backoff.after(failures, failed.retryAfter()));
        } else if (outcome instanceof DeliveryResult.Gone) {
            failures++;
            lastError = "the receiver answered 410";
            retryAt = null;
            disabled = true;
        } else {
            failures = 0;
            lastError = null;
            retryAt = null;
            doneThrough = triedThrough;
            lastDeliveredAt = now;
        }
    }

    /** Nothing that it wants lies before this position. */
    Delivery caughtUp(long position) {
        doneThrough = position;
        waitingSince = null;
        return this;
    }

    Delivery overtaken(long prunedThrough, Gaps gaps) {
        missedEvents += gaps.eventsBetween(doneThrough, prunedThrough);
        doneThrough = prunedThrough;
        return this;
    }

    DeliveryStatus status(long head, Gaps gaps, Instant now) {
        long lagSeconds =
                waitingSince == null ? 0 : Duration.between(waitingSince, now).toSeconds();
        return new DeliveryStatus(
                Math.max(0, gaps.eventsBetween(doneThrough, head)),
                Math.max(0, lagSeconds),
                failures,
                lastError,
                retryAt,
                disabled,
                lastDeliveredAt);
    }

    private static boolean hasPassed(@Nullable Instant time, Instant now) {
        return time == null || !time.isAfter(now);
    }
}
