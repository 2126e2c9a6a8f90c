package dev.taintd.taintrule;

import dev.taintd.web.Guarded;
import dev.taintd.web.crud.GuardedResourceController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@Guarded
@RestController
@RequestMapping("/v1/node-taint-rules")
class NodeTaintRuleController extends GuardedResourceController<NodeTaintRule> {

    NodeTaintRuleController(NodeTaintRuleService rules) {
        super(rules);
    }
}
