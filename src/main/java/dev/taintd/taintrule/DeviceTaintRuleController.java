package dev.taintd.taintrule;

import dev.taintd.resource.ResourceController;
import dev.taintd.store.Store;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/device-taint-rules")
class DeviceTaintRuleController extends ResourceController<DeviceTaintRule> {

    DeviceTaintRuleController(Store store, DeviceTaintRules rules) {
        super(store, rules);
    }
}
