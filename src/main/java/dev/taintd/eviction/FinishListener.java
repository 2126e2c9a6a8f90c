package dev.taintd.eviction;

import dev.taintd.model.Pod;
import dev.taintd.store.draft.Draft;

/** Hears, in the same transaction, that a pod has run to its end. */
public interface FinishListener {

    void finished(Draft draft, Pod pod);
}
