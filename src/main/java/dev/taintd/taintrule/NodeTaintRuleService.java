package dev.taintd.taintrule;

import dev.taintd.impact.GuardedWrites;
import dev.taintd.model.Ref;
import dev.taintd.node.NodeChanges;
import dev.taintd.store.Store;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.SelectorInput;
import dev.taintd.web.input.TaintInput;
import org.springframework.stereotype.Service;

@Service
class NodeTaintRuleService extends TaintRuleService<NodeTaintRule> {

    NodeTaintRuleService(Store store, GuardedWrites writes, NodeChanges changes, RuleHolds holds) {
        super(NodeTaintRule.KIND, store, writes, changes, holds);
    }

    @Override
    public NodeTaintRule read(Input in, Ref path) {
        NodeTaintRule rule = new NodeTaintRule(
                MetaInput.meta(in, path),
                SelectorInput.selector(in.get("labelSelector")),
                TaintInput.NODE.taint(in.get("taint")),
                null,
                null);
        in.rejectOthers(READ_ONLY);
        return rule;
    }
}
