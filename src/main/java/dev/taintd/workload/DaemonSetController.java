package dev.taintd.workload;

import dev.taintd.owner.DaemonSet;
import dev.taintd.web.crud.ResourceController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/namespaces/{namespace}/daemon-sets")
class DaemonSetController extends ResourceController<DaemonSet> {

    DaemonSetController(DaemonSetService daemonSets) {
        super(daemonSets);
    }
}
