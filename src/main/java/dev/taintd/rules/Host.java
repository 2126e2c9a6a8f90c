package dev.taintd.rules;

import com.github.benmanes.caffeine.cache.Interner;
import dev.taintd.model.Device;
import dev.taintd.model.DrainPart;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Node;
import dev.taintd.model.Quantity;
import dev.taintd.model.Taint;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node with what its pods take up, laid out for judging many nodes quickly. */
public final class Host {

    /**
     * A taint as far as placement cares. Who holds it matters only if a drain does.
     *
     * @param forDaemons what is left of it without the drains' holds
     */
    private record Faced(
            Taint taint,
            @Nullable Instant startsAt,
            boolean heldByDrain,
            @Nullable Faced forDaemons) {
        static Faced of(HeldTaint held) {
            return new Faced(
                    held.taint(),
                    held.startsAt(),
                    held.heldByDrain(),
                    held.heldByDrain()
                            ? Holds.withoutDrains(held).map(Faced::of).orElse(null)
                            : null);
        }
    }

    private static final Interner<List<Faced>> TAINT_SETS = Interner.newWeakInterner();

    private final Node node;
    private final Usage usage;
    private final Object taintSet;
    private final Object roomVersion;
    private final Map<String, Room> rooms = new HashMap<>();
    private final List<Device> freeDevices;
    private final Room cpu;
    private final Room memory;
    private final boolean limited;
    private final boolean full;
    private final boolean keptForGroups;

    public Host(Node node, Usage usage) {
        this(
                node,
                usage,
                TAINT_SETS.intern(node.taints().stream().map(Faced::of).toList()),
                new Object());
    }

    private Host(Node node, Usage usage, Object taintSet, Object roomVersion) {
        this.roomVersion = roomVersion;
        this.node = node;
        this.usage = usage;
        this.taintSet = taintSet;
        node.capacity().forEach((resource, capacity) -> rooms.put(resource, Room.of(resource, capacity, usage)));
        freeDevices = node.devices().isEmpty()
                ? List.of()
                : node.devices().stream()
                        .filter(device -> !usage.devices().contains(device.id()))
                        .toList();
        cpu = rooms.getOrDefault(Quantity.CPU, Room.NONE);
        memory = rooms.getOrDefault(Quantity.MEMORY, Room.NONE);
        limited = !rooms.isEmpty();
        keptForGroups = usage.workload() == 0
                && !node.drains().isEmpty()
                && node.drains().stream().anyMatch(DrainPart::keptForGroups);
        full = rooms.containsKey(Quantity.PODS)
                && usage.pods() >= room(Quantity.PODS).capacity();
    }

    public Node node() {
        return node;
    }

    public String name() {
        return node.name();
    }

    public Usage usage() {
        return usage;
    }

    public List<Device> freeDevices() {
        return freeDevices;
    }

    /** @param count how many such pods arrive; negative when they leave */
    public Host plus(Demand demand, int count) {
        return new Host(node, usage.plus(demand, count), taintSet, count > 0 ? roomVersion : new Object());
    }

    public Host using(Usage newUsage) {
        return new Host(node, newUsage, taintSet, new Object());
    }

    /** The same object for as long as pods only arrive, so a pod that did not fit here need not be tried again. */
    public Object roomVersion() {
        return roomVersion;
    }

    /** The same object for all nodes whose taints are equal, so that a pod is judged against them once. */
    Object taintSet() {
        return taintSet;
    }

    /** Whether it is idle, and a drain needs whole nodes for the groups that it moves. */
    boolean keptForGroups() {
        return keptForGroups;
    }

    /** False for a node without a capacity, which takes any request. */
    boolean limited() {
        return limited;
    }

    /** Whether it has as many pods as it allows. */
    boolean full() {
        return full;
    }

    /** Cpu and memory are asked of every node for every pod, so they skip the map; an interned name is quickest. */
    Room room(String resource) {
        if (resource.equals(Quantity.CPU)) {
            return cpu;
        }
        return resource.equals(Quantity.MEMORY) ? memory : rooms.getOrDefault(resource, Room.NONE);
    }
}
