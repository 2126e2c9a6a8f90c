package dev.taintd.drain;

import dev.taintd.access.Caller;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.stereotype.Service;

/** One pass for one drain. It stores a new phase, or moves nodes in hand on, or else begins Waiting nodes. */
@Service
class DrainPasses {

    record Result(DrainTodo left, boolean searchedInVain) {}

    private record Picked(NodePicker.Picks picks, Set<String> evicting) {}

    /** How soon a search is repeated whose end depends on the time. */
    private static final Duration SOON = Duration.ofSeconds(5);

    private final Store store;
    private final DrainSteps steps;
    private final Rehearsals rehearsals;
    private final DrainSync sync;

    DrainPasses(Store store, DrainSteps steps, Rehearsals rehearsals, DrainSync sync) {
        this.sync = sync;
        this.store = store;
        this.steps = steps;
        this.rehearsals = rehearsals;
    }

    /** @param unhurriedToo whether a search that is not urgent may run */
    Result advance(Drain drain, DrainTodo todo, Store.View view, boolean unhurriedToo) {
        Progress progress = new Progress(drain, view.fleet());
        if (DrainSteps.isRoundDue(drain, view.now())
                || (!drain.finished()
                        && !drain.status().after(progress, view.now()).equals(drain.status()))) {
            write(drain, draft -> steps.updatePhase(draft, drain));
            return new Result(todo, false);
        }
        List<String> joining = sync.joining(progress, view.fleet(), view.now());
        if (!joining.isEmpty()) {
            write(
                    drain,
                    draft -> sync.apply(
                            draft,
                            joining.stream().limit(draft.limits().nodes()).toList()));
            return new Result(todo, false);
        }
        if (drain.finished() || progress.isIdle()) {
            return new Result(todo.afterLook(progress, view.now(), Set.of(), NodeSearch.NONE, null), false);
        }
        Set<String> unchecked = new HashSet<>(todo.toCheck());
        List<String> ready = unchecked.isEmpty()
                ? List.of()
                : store.read(Caller.SYSTEM, draft -> takeReady(draft, drain, unchecked));
        if (!ready.isEmpty()) {
            write(drain, draft -> steps.moveOn(draft, drain, ready));
        }
        NodeSearch search = todo.search();
        // A step may halt the drain or free a place, so nodes are begun in a later pass.
        if (!unchecked.isEmpty()
                || search.state() == NodeSearch.State.FINISHED
                || (search.state() == NodeSearch.State.UNHURRIED && !unhurriedToo)) {
            return new Result(todo.afterLook(progress, view.now(), unchecked, search, null), false);
        }
        Picked picked = store.read(
                Caller.SYSTEM,
                draft -> new Picked(
                        new NodePicker(draft, drain, search, rehearsals.on(draft)).pick(),
                        DrainSteps.evicting(draft.fleet())));
        NodePicker.Picks picks = picked.picks();
        if (!picks.begun().isEmpty()) {
            write(drain, draft -> steps.begin(draft, drain, picks.begun(), picked.evicting()));
            return new Result(todo.afterLook(progress, view.now(), unchecked, NodeSearch.URGENT, null), false);
        }
        Instant soon = picks.changesWithTime() ? view.now().plus(SOON) : null;
        return new Result(todo.afterLook(progress, view.now(), unchecked, search.after(picks), soon), true);
    }

    /** Checks one turn's share of the nodes. Those that are ready stay unchecked, as they may have a further step to take. */
    private static List<String> takeReady(Draft draft, Drain drain, Set<String> unchecked) {
        List<String> share =
                unchecked.stream().sorted().limit(draft.limits().nodes()).toList();
        draft.pods().outlinesOn(share);
        List<String> ready = new ArrayList<>();
        for (String name : share) {
            if (draft.fleet()
                    .node(name)
                    .map(node -> DrainSteps.next(draft, drain, node))
                    .isPresent()) {
                ready.add(name);
            } else {
                unchecked.remove(name);
            }
        }
        return ready;
    }

    /** Only if the drain is still the one that was planned for. */
    private void write(Drain planned, Consumer<Draft> command) {
        store.writeAlone(draft -> {
            if (draft.fleet()
                    .find(Drain.KIND, planned.ref())
                    .filter(stored ->
                            stored.meta().version().equals(planned.meta().version()))
                    .isPresent()) {
                command.accept(draft);
            }
            return draft.position();
        });
    }
}
