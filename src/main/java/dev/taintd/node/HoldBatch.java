package dev.taintd.node;

import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Node;
import dev.taintd.rules.Holds;
import dev.taintd.store.draft.Draft;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Gathers many holds and releases into one change. Each is checked as it comes, and one that is refused leaves the rest. */
public final class HoldBatch {

    private final Draft draft;
    private final Map<String, Node> edited = new LinkedHashMap<>();
    private final Map<EvictionPolicy.TaintLimit, Long> carriers = new HashMap<>();

    public HoldBatch(Draft draft) {
        this.draft = draft;
    }

    /**
     * All or none of them. Each takes the place of the holder's earlier hold, whatever its value was.
     *
     * @param anew they count as new holds, and not as renewals, although the taint stays on without a break
     */
    public void hold(Carrier carrier, List<HoldRequest> requests, String holder, boolean anew) {
        requests.forEach(request ->
                draft.caller().requireTainter(carrier.node(), request.taint().key()));
        Node before = current(carrier.node());
        Node after = before;
        for (HoldRequest request : requests) {
            after = carrier.edit(after, taints -> {
                Hold own = HeldTaint.find(taints, request.taint())
                        .flatMap(held -> held.holdOf(holder))
                        .orElse(null);
                return Holds.put(
                        taints,
                        request.taint(),
                        Holds.hold(request, holder, anew ? null : own, draft.now()),
                        draft.now());
            });
        }
        TaintLimits.requireRoom(after);
        accept(before, after);
    }

    /** Releases all of the holder's holds on a node and its devices, and tells whether there was one. */
    public boolean release(String node, String holder) {
        draft.caller().requireNodeReader(node);
        Node before = current(node);
        before.allTaints()
                .filter(held -> held.holdOf(holder).isPresent())
                .forEach(
                        held -> draft.caller().requireTainter(node, held.taint().key()));
        UnaryOperator<List<HeldTaint>> released = taints ->
                Holds.release(taints, taint -> true, hold -> hold.holder().equals(holder), draft.now());
        Node after = before.withTaints(released.apply(before.taints()))
                .withDevices(device -> device.withTaints(released.apply(device.taints())));
        accept(before, after);
        return !after.equals(before);
    }

    public List<Node> nodes() {
        return List.copyOf(edited.values());
    }

    private Node current(String name) {
        Node node = edited.getOrDefault(name, draft.fleet().requireNode(name));
        draft.caller().requireCovers(node.meta());
        return node;
    }

    private void accept(Node before, Node after) {
        Map<EvictionPolicy.TaintLimit, Long> counted = new HashMap<>();
        for (EvictionPolicy.TaintLimit limit : EvictionPolicy.of(draft.fleet()).taintLimits()) {
            int gained = Boolean.compare(limit.counts(after), limit.counts(before));
            if (gained != 0) {
                long total = gained
                        + carriers.computeIfAbsent(
                                limit,
                                first -> draft.fleet()
                                        .nodes()
                                        .filter(limit::counts)
                                        .count());
                if (gained > 0) {
                    TaintLimits.requireWithin(limit, total);
                }
                counted.put(limit, total);
            }
        }
        carriers.putAll(counted);
        edited.put(after.name(), after);
        draft.keepAlive();
    }
}
