package dev.taintd.node;

import dev.taintd.access.Call;
import dev.taintd.impact.GuardedWrites;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Impact;
import dev.taintd.model.Node;
import dev.taintd.model.Release;
import dev.taintd.model.WithImpact;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.springframework.stereotype.Service;

/** The commands that add and release holds, on nodes and on devices. */
@Service
public class TaintService {

    private final Store store;
    private final GuardedWrites writes;
    private final NodeChanges changes;

    TaintService(Store store, GuardedWrites writes, NodeChanges changes) {
        this.writes = writes;
        this.store = store;
        this.changes = changes;
    }

    Page<ListedHold> holds(Paging paging, Predicate<ListedHold> wanted) {
        ListedHold.PageKey after = paging.after(ListedHold.PageKey.class);
        Store.View view = store.view();
        List<ListedHold> found = view.fleet()
                .nodes()
                .filter(node -> paging.selector().matches(node.meta().labels()))
                .flatMap(node -> ListedHold.allOn(node, view.now()))
                .filter(wanted.and(
                        listed -> after == null || listed.pageKey().text().compareTo(after.text()) > 0))
                .limit(paging.limit() + 1L)
                .toList();
        return paging.cut(found, ListedHold::pageKey, view.position());
    }

    Impact change(Call call, TaintChange change) {
        WithImpact<List<Impact.StillHeld>> outcome = writes.run(
                call.withGuards(
                        call.guards().andMaxEvictions(change.maxEvictions()).showingImpact()),
                change.threatened(),
                draft -> change(draft, change));
        return outcome.impact().withStillHeld(outcome.result());
    }

    /** Atomic over all its nodes. Gives what its removals leave in place. */
    public List<Impact.StillHeld> change(Draft draft, TaintChange change) {
        draft.caller().requireTainter();
        List<Node> wanted = new ArrayList<>();
        for (Node node : change.select(draft.fleet())) {
            TaintEditor editor = TaintEditor.of(draft, node.name());
            List<HeldTaint> taints = node.taints();
            // Adding comes first, so that a taint which changes hands keeps its clock.
            for (HoldRequest request : change.add()) {
                taints = editor.add(taints, request);
            }
            for (Release release : change.remove()) {
                taints = editor.release(taints, release);
            }
            wanted.add(node.withTaints(taints));
        }
        changes.request(draft, wanted);
        return wanted.stream()
                .flatMap(node -> node.taints().stream()
                        .filter(held -> change.remove().stream().anyMatch(release -> release.covers(held.taint())))
                        .map(held -> new Impact.StillHeld(node.name(), held.taint(), held.holders())))
                .toList();
    }

    NodeView add(Call call, Carrier carrier, HoldRequest request) {
        return edit(call, carrier, request.taint().key(), (editor, taints) -> editor.add(taints, request));
    }

    NodeView release(Call call, Carrier carrier, Release release) {
        return edit(call, carrier, release.key(), (editor, taints) -> editor.release(taints, release));
    }

    private NodeView edit(
            Call call, Carrier carrier, String key, BiFunction<TaintEditor, List<HeldTaint>, List<HeldTaint>> edit) {
        call.caller().requireTainter(carrier.node(), key);
        WithImpact<Node> written = writes.run(call, draft -> {
            call.requireCurrent(draft.fleet().requireNode(carrier.node()).meta());
            changes.request(
                    draft,
                    List.of(carrier.edit(
                            draft.fleet().requireNode(carrier.node()),
                            taints -> edit.apply(TaintEditor.of(draft, carrier.node()), taints))));
            return draft.fleet().requireNode(carrier.node());
        });
        return NodeView.of(written.result(), store.cachedFleet(), written.impactIfAny());
    }
}
