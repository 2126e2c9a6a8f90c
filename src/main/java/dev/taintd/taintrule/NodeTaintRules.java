package dev.taintd.taintrule;

import dev.taintd.input.Input;
import dev.taintd.input.MetaInput;
import dev.taintd.input.SelectorInput;
import dev.taintd.input.TaintInput;
import dev.taintd.model.Ref;
import dev.taintd.node.NodeChanges;
import org.springframework.stereotype.Service;

@Service
public class NodeTaintRules extends TaintRules<NodeTaintRule> {

    NodeTaintRules(NodeChanges changes, RuleHolds holds) {
        super(NodeTaintRule.KIND, changes, holds);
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
