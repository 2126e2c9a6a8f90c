package dev.taintd.taintrule;

import dev.taintd.resource.ResourceController;
import dev.taintd.store.Store;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/node-taint-rules")
class NodeTaintRuleController extends ResourceController<NodeTaintRule> {

    NodeTaintRuleController(Store store, NodeTaintRules rules) {
        super(store, rules);
    }
}
