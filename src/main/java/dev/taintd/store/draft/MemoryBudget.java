package dev.taintd.store.draft;

import dev.taintd.json.Json;
import dev.taintd.problem.ProblemType;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * The share of the heap that all large requests in flight may take together: manifests, and the pods that drafts load.
 * Each leases what it is about to use, so that overload is a refusal and never an OutOfMemoryError.
 */
@Component
public final class MemoryBudget {

    /** The rest is for the fleet, and for rows, events and answers on their way out. */
    private static final double SHARE_OF_HEAP = 0.5;

    /** An estimate for one kept value: its objects, and its copies in the rows, events and answer. */
    private static final int BYTES_PER_VALUE = 128;

    private static final int BYTES_PER_CHARACTER = 4;

    private final long total;
    private long leased;

    MemoryBudget() {
        this((long) (Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP));
    }

    public MemoryBudget(long total) {
        this.total = total;
    }

    public Lease lease() {
        return new Lease();
    }

    /** One request's part. */
    public final class Lease implements AutoCloseable {

        private long held;

        /** @throws dev.taintd.problem.ProblemException 413 if it could never have so much, and 429 if it cannot now */
        public void take(long bytes) {
            synchronized (MemoryBudget.this) {
                if (leased + bytes > total) {
                    boolean hopeless = held + bytes > total;
                    // Let go at once, so that of several requests that run short together, one goes on.
                    close();
                    throw hopeless
                            ? ProblemType.TOO_LARGE.because(
                                    "this request needs more than the %d MiB of heap set aside for large ones: split it, lower its ?limit=, or give taintd a larger heap"
                                            .formatted(total >> 20))
                            : ProblemType.OVERLOADED.because(
                                    "other large requests have taken the heap; try again shortly, or split this one");
                }
                held += bytes;
                leased += bytes;
            }
        }

        /** Pays for a value that lives until the request ends. */
        public <T> T keep(T value) {
            take(weight(Json.MAPPER.valueToTree(value)));
            return value;
        }

        public void giveBack(long bytes) {
            synchronized (MemoryBudget.this) {
                held -= bytes;
                leased -= bytes;
            }
        }

        @Override
        public void close() {
            giveBack(held);
        }
    }

    private static long weight(JsonNode json) {
        long weight = BYTES_PER_VALUE
                + (long) BYTES_PER_CHARACTER * json.stringValue("").length();
        for (JsonNode child : json) {
            weight += weight(child);
        }
        return weight;
    }
}
