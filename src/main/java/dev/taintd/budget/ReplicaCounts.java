package dev.taintd.budget;

import dev.taintd.model.Owner;
import dev.taintd.store.draft.Draft;

/** How many pods a controller means to run. */
public interface ReplicaCounts {

    int of(Draft draft, String namespace, Owner owner);
}
