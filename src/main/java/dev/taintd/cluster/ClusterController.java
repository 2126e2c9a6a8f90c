package dev.taintd.cluster;

import dev.taintd.access.Caller;
import io.swagger.v3.oas.annotations.Operation;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ClusterController {

    private final ClusterService cluster;

    ClusterController(ClusterService cluster) {
        this.cluster = cluster;
    }

    @Operation(operationId = "readCluster", summary = "Read how the connector to a Kubernetes cluster is doing")
    @GetMapping("/v1/cluster")
    ClusterStatus get(Caller caller) {
        caller.requireReader();
        return cluster.status(caller);
    }
}
