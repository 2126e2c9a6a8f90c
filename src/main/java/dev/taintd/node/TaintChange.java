package dev.taintd.node;

import dev.taintd.model.Effect;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Node;
import dev.taintd.model.Release;
import dev.taintd.model.Selector;
import dev.taintd.problem.ProblemException;
import dev.taintd.rules.Host;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.NodeInput;
import dev.taintd.web.input.SelectorInput;
import dev.taintd.web.input.TaintInput;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(description = "Exactly one of `nodeNames`, `labelSelector` and `all` picks the nodes.")
public record TaintChange(
        List<HoldRequest> add,
        List<Release> remove,
        @ArraySchema(minItems = 1) List<String> nodeNames,
        @Nullable Selector labelSelector,
        boolean all,

        @Schema(description = "More is 409, and nothing changes.") @Nullable
        Long maxEvictions) {

    public static TaintChange read(Input in) {
        Input add = in.get("add");
        Input names = in.get("nodeNames");
        Input selector = in.get("labelSelector");
        TaintChange change = new TaintChange(
                TaintInput.NODE.taints(add),
                in.get("remove").list(TaintInput.NODE.limit(), TaintInput.NODE::release),
                NodeInput.names(names),
                SelectorInput.selector(selector),
                in.get("all").flag(false),
                in.get("maxEvictions").number(0, Long.MAX_VALUE));
        in.rejectOthers();
        if (Stream.of(names.written(), selector.written(), change.all)
                        .filter(given -> given)
                        .count()
                != 1) {
            in.fault("pick the nodes with exactly one of nodeNames, labelSelector and all: true");
        }
        if (change.add.isEmpty() && change.remove.isEmpty()) {
            add.fault("a change needs something to add or to remove");
        }
        for (HoldRequest added : change.add) {
            if (change.remove.stream()
                    .anyMatch(release -> release.covers(added.taint())
                            && (release.force() || Objects.equals(release.holder(), added.holder())))) {
                add.fault(added.taint() + " cannot be added and removed in one change");
            }
        }
        return change;
    }

    /** Tells the nodes whose NoExecute taints it may change. */
    Predicate<Node> threatened() {
        Set<String> names = Set.copyOf(nodeNames);
        boolean adds = add.stream().anyMatch(request -> request.taint().effect() == Effect.NoExecute);
        return node -> (names.isEmpty()
                        ? labelSelector == null
                                || labelSelector.matches(node.meta().labels())
                        : names.contains(node.name()))
                && (adds
                        || node.taints().stream()
                                .anyMatch(held -> held.taint().effect() == Effect.NoExecute
                                        && remove.stream().anyMatch(release -> release.covers(held.taint()))));
    }

    List<Node> select(Fleet fleet) {
        if (!nodeNames.isEmpty()) {
            return fleet.requireHosts(nodeNames, "/nodeNames").stream()
                    .map(Host::node)
                    .toList();
        }
        List<Node> selected = fleet.nodes()
                .filter(node -> labelSelector == null
                        || labelSelector.matches(node.meta().labels()))
                .toList();
        if (selected.isEmpty()) {
            throw ProblemException.invalid(all ? "/all" : "/labelSelector", "selects no node");
        }
        return selected;
    }
}
