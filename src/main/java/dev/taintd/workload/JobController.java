package dev.taintd.workload;

import dev.taintd.resource.ResourceController;
import dev.taintd.store.Store;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/namespaces/{namespace}/jobs")
class JobController extends ResourceController<Job> {

    JobController(Store store, Jobs jobs) {
        super(store, jobs);
    }
}
