package dev.taintd.kubernetes.gate;

import dev.taintd.access.Caller;
import dev.taintd.kubernetes.manifest.Notice;
import dev.taintd.kubernetes.manifest.Skipped;
import dev.taintd.model.Impact;
import dev.taintd.model.Pod;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fleet that a manifest's workloads are judged on, after the added taints.
 *
 * @param ownPods by a workload's position in the body, the running pods that its selector matches
 * @param skipped the objects that found no place on it
 */
record Stage(
        Fleet fleet,
        Caller caller,
        Instant now,
        @Nullable Impact impact,
        Map<Integer, List<Pod>> ownPods,
        List<Skipped> skipped,
        List<Notice> notices) {}
