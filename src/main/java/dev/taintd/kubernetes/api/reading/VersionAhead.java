package dev.taintd.kubernetes.api.reading;

/** A list was asked to be no older than a version that this database has not reached. */
public final class VersionAhead extends RuntimeException {

    VersionAhead(long asked, long current) {
        super("Timeout: Too large resource version: " + asked + ", current: " + current, null, false, false);
    }
}
