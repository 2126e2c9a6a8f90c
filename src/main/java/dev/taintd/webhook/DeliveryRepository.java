package dev.taintd.webhook;

import static java.util.stream.Collectors.toMap;

import java.util.Map;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.ListCrudRepository;

/** The two statements run in the write lane, where they must not fail because a courier has just saved the row. */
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
}
