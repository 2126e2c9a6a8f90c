package dev.taintd.store.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.json.Json;
import dev.taintd.model.Device;
import dev.taintd.model.DrainPart;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Estimates of the heap that the fleet's parts take, and their shares of it. */
public final class HeapSize {
    public static final long MAX_NODE_BYTES = Runtime.getRuntime().maxMemory() * 3 / 10;
    public static final long MAX_CATALOG_BYTES = Runtime.getRuntime().maxMemory() / 8;

    /** Known nodes have a quarter more, so that a full fleet can still be tainted. */
    public static final long MAX_TAINTED_NODE_BYTES = MAX_NODE_BYTES * 5 / 4;

    private static final int PER_NODE = 1000;
    private static final int PER_PART = 120;
    private static final int PER_JSON_VALUE = 64;

    private HeapSize() {}

    /** Counted by hand, because every write to a node asks. */
    static long of(@Nullable Node node) {
        if (node == null) {
            return 0;
        }
        Meta meta = node.meta();
        long bytes = PER_NODE
                + of(meta.labels())
                + of(meta.annotations())
                + of(node.taints())
                + 3L
                        * PER_PART
                        * (node.capacity().size()
                                + node.drains().size()
                                + node.addresses().size())
                + (meta.manifest() == null ? 0 : meta.manifest().text().length());
        for (DrainPart part : node.drains()) {
            bytes += part.repair() == null && part.verification() == null ? 0 : ofJson(part);
        }
        for (Device device : node.devices()) {
            bytes += 2 * PER_PART + of(device.taints());
        }
        return bytes;
    }

    public static long ofJson(@Nullable Object value) {
        return value == null ? 0 : of(Json.tree(value));
    }

    private static long of(JsonNode json) {
        return PER_JSON_VALUE
                + json.stringValue("").length()
                + json.valueStream().mapToLong(HeapSize::of).sum();
    }

    private static long of(Map<String, String> entries) {
        long bytes = 0;
        for (Map.Entry<String, String> entry : entries.entrySet()) {
            bytes += PER_PART + entry.getKey().length() + entry.getValue().length();
        }
        return bytes;
    }

    private static long of(List<HeldTaint> taints) {
        long bytes = 0;
        for (HeldTaint held : taints) {
            for (Hold hold : held.holds()) {
                bytes += 3 * PER_PART
                        + hold.holder().length()
                        + requireNonNullElse(hold.terms().reason(), "").length();
            }
        }
        return bytes;
    }
}
