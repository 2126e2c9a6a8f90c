package dev.taintd.workload;

import dev.taintd.owner.Job;
import dev.taintd.web.crud.ResourceController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/namespaces/{namespace}/jobs")
class JobController extends ResourceController<Job> {

    JobController(JobService jobs) {
        super(jobs);
    }
}
