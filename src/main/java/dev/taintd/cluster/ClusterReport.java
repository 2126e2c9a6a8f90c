package dev.taintd.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the acting replica tells the others with each renewal of its lease. */
public record ClusterReport(
        ClusterSettings.Mode mode,
        boolean connected,
        @Nullable String lastError,
        List<ClusterFault> untranslated,
        List<ClusterFault> refused) {

    /** Of each list. */
    public static final int MAX_FAULTS = 100;
}
