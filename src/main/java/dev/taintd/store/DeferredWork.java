package dev.taintd.store;

/** What a change has left for later turns. Its caller is answered only when that is done. */
public interface DeferredWork {

    /** Returns when the changes up to this position of the feed have nothing left. */
    void awaitDone(long position);
}
