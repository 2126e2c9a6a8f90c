package dev.taintd.manifest;

import dev.taintd.input.Json;
import dev.taintd.problem.ProblemType;
import tools.jackson.databind.JsonNode;

/**
 * The share of the heap that all manifests in flight may take together. Each request leases what it is about to use,
 * so that overload is a refusal and never an OutOfMemoryError.
 */
final class MemoryBudget {

    /** An estimate for one kept value: its objects, and its copies in the rows, events and answer. */
    private static final int BYTES_PER_VALUE = 128;

    private static final int BYTES_PER_CHARACTER = 4;

    private final long total;
    private long leased;

    MemoryBudget(long total) {
        this.total = total;
    }

    Lease lease() {
        return new Lease();
    }

    /** One request's part. */
    final class Lease implements AutoCloseable {

        private long held;

        /** @throws dev.taintd.problem.Problem 413 if it could never have so much, and 429 if it cannot now */
        void take(long bytes) {
            synchronized (MemoryBudget.this) {
                if (leased + bytes > total) {
                    boolean hopeless = held + bytes > total;
                    // Let go at once, so that of several requests that run short together, one goes on.
                    close();
                    throw hopeless
                            ? ProblemType.TOO_LARGE.because(
                                    "this manifest needs more than the %d MiB of heap set aside for manifests: split it, lower ?limit= when evaluating, or give taintd a larger heap"
                                            .formatted(total >> 20))
                            : ProblemType.OVERLOADED.because("other large manifests are being read; try again shortly");
                }
                held += bytes;
                leased += bytes;
            }
        }

        /** Pays for a value that lives until the request ends. */
        <T> T keep(T value) {
            take(weight(Json.MAPPER.valueToTree(value)));
            return value;
        }

        void giveBack(long bytes) {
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
