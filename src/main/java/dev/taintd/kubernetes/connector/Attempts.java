package dev.taintd.kubernetes.connector;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.taintd.cluster.ClusterFault;
import dev.taintd.cluster.ClusterReport;
import java.time.Duration;
import java.util.stream.Stream;

/** Paces the connector's writes to the cluster, and remembers which of them it refuses. */
final class Attempts {

    private static final Duration BETWEEN_TRIES = Duration.ofSeconds(2);

    /** A refusal that no further try has repeated by then concerns something that is no longer wanted. */
    private static final Duration SHOWN_FOR = Duration.ofSeconds(6);

    private static final int MAX_REMEMBERED = 100_000;

    private final Lease lease;
    private final Cache<String, Boolean> recent = Caffeine.newBuilder()
            .maximumSize(MAX_REMEMBERED)
            .expireAfterWrite(BETWEEN_TRIES)
            .build();
    private final Cache<ObjectKey, ClusterFault> refusals = Caffeine.newBuilder()
            .maximumSize(ClusterReport.MAX_FAULTS)
            .expireAfterWrite(SHOWN_FOR)
            .build();

    Attempts(Lease lease) {
        this.lease = lease;
    }

    /** @param state names the object in the state in which it was seen, such as its version */
    boolean isRecent(String state) {
        return recent.getIfPresent(state) != null;
    }

    /** @return whether the cluster carried it out */
    boolean attempt(ObjectKey key, String state, String node, Runnable call) {
        if (!lease.isHeld()) {
            return false;
        }
        recent.put(state, true);
        try {
            call.run();
            refusals.invalidate(key);
            return true;
        } catch (ClusterClient.RefusedException refused) {
            if (!refused.isOvertaken()) {
                refusals.put(key, key.fault(node, String.valueOf(refused.getMessage())));
            }
            return false;
        }
    }

    Stream<ClusterFault> refusals() {
        return refusals.asMap().values().stream();
    }
}
