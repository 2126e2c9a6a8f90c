package dev.taintd.drain;

import dev.taintd.access.Caller;
import dev.taintd.access.Role;
import dev.taintd.model.Ref;
import dev.taintd.model.Selector;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.fleet.Fleet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who may do what to a drain. A token with the role node has a say only in the drains that were made under its own limit. */
final class DrainAccess {

    private DrainAccess() {}

    static boolean isOwn(Caller caller, Drain drain) {
        return caller.nodes() != null && caller.nodes().equals(drain.status().limitedTo());
    }

    /** Null is a drain that does not exist. */
    static void requireWritable(Caller caller, Fleet fleet, @Nullable Drain before, @Nullable Drain after) {
        if (before != null) {
            requireSteerable(caller, before);
        }
        // A drain that is bound by this very limit stays its author's, wherever its nodes have been moved since.
        Set<String> bound = before != null && isOwn(caller, before)
                ? Set.copyOf(before.spec().nodeNames())
                : Set.of();
        Stream.of(before, after).filter(Objects::nonNull).map(Drain::spec).forEach(spec -> {
            caller.requireKey(spec.key());
            if (spec.labelSelector() != null) {
                caller.requireCoversAll(spec.labelSelector());
            }
            spec.nodeNames().stream()
                    .filter(name -> !bound.contains(name))
                    .forEach(name -> fleet.node(name).ifPresent(node -> caller.requireCovers(node.meta())));
        });
    }

    /** For what overrules a drain, such as a skip. A node's own agent may not do that. */
    static void requireSteerable(Caller caller, Drain drain) {
        if (!caller.runsPool() || !isOwn(caller, drain)) {
            caller.requireOperator("overrule the drain " + drain.name());
        }
        caller.requireKey(drain.spec().key());
    }

    /** A pause evicts nobody, so any tainter may ask for it, whatever its keys, if the drain has one of its nodes. */
    static Drain requirePausable(Caller caller, Fleet fleet, Ref ref) {
        Drain drain = Drain.require(fleet, ref);
        if (!caller.isOperator() && !caller.roles().contains(Role.TAINTER)) {
            requireSteerable(caller, drain);
        }
        Selector limit = caller.nodes();
        if (limit != null
                && new Progress(drain, fleet)
                        .hosts()
                        .noneMatch(host -> limit.matches(host.node().meta().labels()))) {
            throw ProblemType.FORBIDDEN.because("%s may not pause the drain %s, which has no node with %s"
                    .formatted(caller.name(), ref, limit.text()));
        }
        return drain;
    }
}
