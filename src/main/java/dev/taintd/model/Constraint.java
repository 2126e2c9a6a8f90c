package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;

/** What would bear on a pod's placement in Kubernetes, and does not in taintd. */
@Schema(type = "string")
public enum Constraint {
    PodAffinity,
    PodAntiAffinity,
    TopologySpread,
    PersistentVolumes,
    HostPorts
}
