package dev.taintd.web.input;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.DeviceId;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Meta;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.model.WellKnown;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads nodes in the native shape. */
public final class NodeInput {

    public static final int MAX_DEVICES = 1024;

    public static final int MAX_BOOT_ID_LENGTH = 128;

    private static final int MAX_ADDRESSES = 256;
    private static final int MAX_ADDRESS_LENGTH = 253;

    /** In one body. */
    public static final int MAX_NODES = 100_000;

    private static final List<String> READ_ONLY =
            MetaInput.readOnly("conditions", "drains", "lastHeartbeat", "noExecuteWithheld", "allocated", "impact");

    private NodeInput() {}

    /** With its uid, if the caller has chosen one. */
    public static NodeRequest registration(Input in) {
        NodeRequest node = node(in, Ref.of(""));
        return node.withMeta(MetaInput.repeatable(in, node.meta(), node));
    }

    public static NodeRequest node(Input in, Ref path) {
        Meta meta = MetaInput.meta(in, path);
        List<HoldRequest> taints = TaintInput.NODE.taints(in.get("taints"));
        boolean listsCordon =
                taints.stream().anyMatch(request -> request.taint().hasIdentityOf(WellKnown.CORDON));
        NodeRequest node = new NodeRequest(
                meta,
                in.get("unschedulable").flag(listsCordon),
                MetaInput.quantities(in.get("capacity")),
                taints,
                in.get("devices")
                        .distinctList(
                                MAX_DEVICES,
                                entry -> device(entry, meta.name()),
                                NodeRequest.DeviceRequest::id,
                                "devices must be unique by driver, pool and name"),
                in.get("heartbeatTimeoutSeconds").number(1, TaintInput.MAX_SECONDS),
                in.get("bootId").optionalText(MAX_BOOT_ID_LENGTH),
                in.get("addresses").present() ? addresses(in.get("addresses"), address -> address) : null);
        in.rejectOthers(READ_ONLY);
        return node;
    }

    /** @param field where each entry has its address */
    public static List<String> addresses(Input in, UnaryOperator<Input> field) {
        return in
                .list(
                        MAX_ADDRESSES,
                        entry ->
                                requireNonNullElse(field.apply(entry).required().optionalText(MAX_ADDRESS_LENGTH), ""))
                .stream()
                .filter(address -> !address.isEmpty())
                .distinct()
                .toList();
    }

    /** An empty list is refused: left empty by a slip, it must not come to mean every node. */
    public static List<String> names(Input in) {
        List<String> names = in.list(MAX_NODES, name -> name.required().text());
        if (in.written() && names.isEmpty()) {
            in.fault("may not be empty");
        }
        return names;
    }

    /** A pool's name is one or more names joined by slashes. */
    public static @Nullable String pool(Input in) {
        String pool = in.optionalText(253);
        if (pool != null && !Arrays.stream(pool.split("/", -1)).allMatch(Syntax.NAME::accepts)) {
            in.fault(Syntax.NAME.complaint(pool));
        }
        return pool;
    }

    private static NodeRequest.DeviceRequest device(Input in, String node) {
        DeviceId id = new DeviceId(
                in.get("name").required().text(Syntax.NAME),
                in.get("driver").required().text(Syntax.NAME),
                requireNonNullElse(pool(in.get("pool")), node));
        List<HoldRequest> taints = TaintInput.DEVICE.taints(in.get("taints"));
        in.rejectOthers();
        return new NodeRequest.DeviceRequest(id, taints);
    }
}
