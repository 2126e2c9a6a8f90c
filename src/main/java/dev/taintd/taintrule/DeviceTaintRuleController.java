package dev.taintd.taintrule;

import dev.taintd.store.Store;
import dev.taintd.web.crud.ResourceController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/device-taint-rules")
class DeviceTaintRuleController extends ResourceController<DeviceTaintRule> {

    DeviceTaintRuleController(Store store, DeviceTaintRuleService rules) {
        super(store, rules);
    }
}
