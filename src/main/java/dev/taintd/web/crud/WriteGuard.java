package dev.taintd.web.crud;

import dev.taintd.access.Call;
import dev.taintd.model.Node;
import dev.taintd.model.WithImpact;
import dev.taintd.store.draft.Draft;
import java.util.function.Function;
import java.util.function.Predicate;

/** Runs a write that can evict, forecasts its impact, and refuses it if one of the call's guards fails. */
public interface WriteGuard {

    /** @param command may run several times, so it must touch nothing but its draft */
    <T> WithImpact<T> run(Call call, Function<Draft, T> command);

    /**
     * For a command that may reach many nodes.
     *
     * @param threatened tells the nodes whose NoExecute taints it may change. A wrong guess only costs time
     */
    <T> WithImpact<T> run(Call call, Predicate<Node> threatened, Function<Draft, T> command);
}
