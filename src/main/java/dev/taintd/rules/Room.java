package dev.taintd.rules;

import dev.taintd.model.Quantity;

/**
 * One resource of one node.
 *
 * @param scored what the pods count for in scores, where one that names no cpu or memory still weighs something
 */
record Room(long capacity, long requested, long scored) {

    static final Room NONE = new Room(0, 0, 0);

    static Room of(String resource, Quantity capacity, Usage usage) {
        Usage.Total total = usage.total(resource);
        long unstated = (usage.pods() - total.pods()) * nominalRequest(resource);
        return new Room(capacity.amountOf(resource), total.capped(), cappedSum(total.capped(), unstated));
    }

    /** Kubernetes' stand-in for a request that a pod leaves out: 100m of cpu and 200 MiB of memory. */
    static long nominalRequest(String resource) {
        return switch (resource) {
            case Quantity.CPU -> 100;
            case Quantity.MEMORY -> 200L << 20;
            default -> 0;
        };
    }

    static long cappedSum(long one, long other) {
        return one > Long.MAX_VALUE - other ? Long.MAX_VALUE : one + other;
    }

    long free() {
        return Math.max(0, capacity - requested);
    }
}
