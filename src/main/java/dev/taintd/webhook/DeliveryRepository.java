package dev.taintd.webhook;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.ListCrudRepository;
import org.springframework.transaction.annotation.Transactional;

/** {@code retryNow} and {@code forget} run in the write lane, where they must not fail because a worker has just saved the row. */
interface DeliveryRepository extends ListCrudRepository<Delivery, String> {

    default Map<String, Delivery> byWebhookUid() {
        return findAll().stream().collect(toMap(Delivery::webhookUid, delivery -> delivery));
    }

    @Modifying
    @Query("""
            update Delivery set failures = 0, retryAt = null, disabled = false, revision = revision + 1
            where webhookUid = :uid and failures > 0
            """)
    void retryNow(String uid);

    @Modifying
    @Query("delete from Delivery where webhookUid = :uid")
    void forget(String uid);

    /** For subscriptions that want none of the events up to the head. It never waits for a row, and so cannot deadlock. */
    @Transactional
    @Modifying
    @Query(nativeQuery = true, value = """
            update webhook_delivery set done_through = :head, revision = revision + 1 where webhook_uid in (
                select webhook_uid from webhook_delivery
                where webhook_uid in (:uids) and done_through < :head and waiting_since is null for update skip locked)
            """)
    void skipTo(long head, List<String> uids);
}
