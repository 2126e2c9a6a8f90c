package dev.taintd.store.draft;

import dev.taintd.model.PodSpec;
import dev.taintd.store.pod.StoredPod;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Counts the pods that one draft loads against the memory budget. */
final class PodMemory implements AutoCloseable {

    /** Memory is leased in steps of this size, so a request that loads less never needs the budget and is never refused. */
    private static final long LEASE_STEP = 4 << 20;

    /** A pod's objects before and after a change. Its countdowns are not counted, so lifting a taint needs no more than adding it. */
    private static final int BYTES_PER_POD = 800;

    private static final int BYTES_PER_META_CHARACTER = 2;
    private static final int BYTES_PER_SPEC_CHARACTER = 3;

    private final MemoryBudget.Lease lease;
    private final Set<PodSpec> countedSpecs = Collections.newSetFromMap(new IdentityHashMap<>());
    private long unleased;

    PodMemory(MemoryBudget.Lease lease) {
        this.lease = lease;
    }

    /** @throws dev.taintd.problem.ProblemException if the budget has no room */
    void add(StoredPod row) {
        unleased += BYTES_PER_POD + (long) BYTES_PER_META_CHARACTER * row.metaCharacters();
        if (countedSpecs.add(row.pod().spec())) {
            unleased += (long) BYTES_PER_SPEC_CHARACTER * row.specCharacters();
        }
        if (unleased >= LEASE_STEP) {
            long due = unleased;
            unleased = 0;
            lease.take(due);
        }
    }

    @Override
    public void close() {
        lease.close();
    }
}
