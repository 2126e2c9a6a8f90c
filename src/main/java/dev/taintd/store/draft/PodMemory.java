package dev.taintd.store.draft;

import dev.taintd.model.PodSpec;
import dev.taintd.store.pod.StoredPod;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Pays for the pods that one draft loads, out of the memory budget. */
final class PodMemory implements AutoCloseable {

    /** It pays once it owes this much, so an ordinary request pays nothing and is never refused. */
    private static final long INSTALMENT = 4 << 20;

    /** Its objects before and after a change. A status does not count, so what could be tainted can be untainted. */
    private static final int BYTES_PER_POD = 800;

    private static final int BYTES_PER_META_CHARACTER = 2;
    private static final int BYTES_PER_SPEC_CHARACTER = 3;

    private final MemoryBudget.Lease lease;
    private final Set<PodSpec> paidSpecs = Collections.newSetFromMap(new IdentityHashMap<>());
    private long owed;

    PodMemory(MemoryBudget.Lease lease) {
        this.lease = lease;
    }

    /** @throws dev.taintd.problem.ProblemException if the budget has no room */
    void add(StoredPod row) {
        owed += BYTES_PER_POD + (long) BYTES_PER_META_CHARACTER * row.metaCharacters();
        if (paidSpecs.add(row.pod().spec())) {
            owed += (long) BYTES_PER_SPEC_CHARACTER * row.specCharacters();
        }
        if (owed >= INSTALMENT) {
            long due = owed;
            owed = 0;
            lease.take(due);
        }
    }

    @Override
    public void close() {
        lease.close();
    }
}
