package dev.taintd.taintrule;

import dev.taintd.web.Guarded;
import dev.taintd.web.crud.GuardedResourceController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@Guarded
@RestController
@RequestMapping("/v1/device-taint-rules")
class DeviceTaintRuleController extends GuardedResourceController<DeviceTaintRule> {

    DeviceTaintRuleController(DeviceTaintRuleService rules) {
        super(rules);
    }
}
