package dev.taintd.taintrule;

import dev.taintd.impact.GuardedWrites;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.node.NodeChanges;
import dev.taintd.store.Store;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.NodeInput;
import dev.taintd.web.input.TaintInput;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
public class DeviceTaintRuleService extends TaintRuleService<DeviceTaintRule> {

    DeviceTaintRuleService(Store store, GuardedWrites writes, NodeChanges changes, RuleHolds holds) {
        super(DeviceTaintRule.KIND, store, writes, changes, holds);
    }

    @Override
    public DeviceTaintRule read(Input in, Ref path) {
        DeviceTaintRule rule = new DeviceTaintRule(
                MetaInput.meta(in, path),
                selector(in.get("selector")),
                TaintInput.DEVICE.taint(in.get("taint")),
                null,
                null);
        in.rejectOthers(READ_ONLY);
        return rule;
    }

    public static DeviceTaintRule.@Nullable DeviceSelector selector(Input in) {
        DeviceTaintRule.DeviceSelector selector = new DeviceTaintRule.DeviceSelector(
                in.get("driver").optionalText(Syntax.NAME),
                NodeInput.pool(in.get("pool")),
                in.get("device").optionalText(Syntax.NAME));
        in.rejectOthers();
        return in.present() ? selector : null;
    }
}
