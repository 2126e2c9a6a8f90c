package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.job.BackgroundJob;
import dev.taintd.job.Batches;
import dev.taintd.job.EventDrivenJob;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.model.Ref;
import dev.taintd.store.Feed;
import dev.taintd.store.Store;
import dev.taintd.store.feed.Event;
import dev.taintd.store.fleet.Fleet;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/**
 * Moves the drains on. They take turns, one drain in a pass, and each is looked at only when {@link DrainNews} or the
 * time gives it a {@link DrainTodo}. It plans outside the lane.
 */
@Service
public class DrainRunner implements EventDrivenJob {

    /** After a search that finds no node, blocked drains rest this many times as long as it took. */
    private static final int REST_FACTOR = 4;

    private static final Duration MAX_REST = Duration.ofSeconds(5);

    private final Store store;
    private final Feed feed;
    private final DrainSync sync;
    private final DrainPasses passes;
    private final Batches batches;

    /** The drain whose turn is longest ago comes first. */
    private final Map<Ref, DrainTodo> todos = new LinkedHashMap<>();

    private Store.@Nullable View lastView;
    private Instant restUntil = Instant.MIN;

    /** Every drain is idle, as standing ones mostly are. Then the fleet's ordinary writes do not wake the runner. */
    private volatile boolean allIdle;

    DrainRunner(Store store, Feed feed, DrainSync sync, DrainPasses passes, Batches batches) {
        this.store = store;
        this.feed = feed;
        this.sync = sync;
        this.passes = passes;
        this.batches = batches;
    }

    @Override
    public boolean isWokenBy(Event event) {
        Fleet fleet = store.cachedFleet();
        return Drain.KIND.owns(event)
                || (!Drain.unfinished(fleet).isEmpty()
                        && (!allIdle
                                || (event.isAboutNode()
                                        && fleet.node(event.subject())
                                                .filter(DrainRunner::mayNeedADrain)
                                                .isPresent())));
    }

    @Override
    public Duration pass() {
        allIdle = false;
        Store.View view = store.view();
        followTaintLimits(view);
        updateTodos(view);
        Instant now = view.now();
        // A clock that has jumped back must not prolong the rest.
        boolean resting = now.isBefore(restUntil) && !now.plus(MAX_REST).isBefore(restUntil);
        Ref next = todos.entrySet().stream()
                .filter(entry -> resting
                        ? entry.getValue().isUrgent()
                        : !entry.getValue().isDone())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
        if (next != null) {
            advance(view.fleet().find(Drain.KIND, next).orElseThrow(), view, resting);
            return AT_ONCE;
        }
        allIdle = todos.values().stream().allMatch(DrainTodo::idle);
        return BackgroundJob.until(
                todos.values().stream()
                        .map(todo -> todo.isDone() ? todo.dueAt() : restUntil)
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                now);
    }

    private static boolean mayNeedADrain(Node node) {
        return node.drains().stream().anyMatch(part -> part.state() != DrainPart.State.Done)
                || node.allTaints()
                        .flatMap(held -> held.holds().stream())
                        .anyMatch(hold -> hold.terms().startsAt() != null);
    }

    /** The limits decide which holds a Waiting node has, and their author does not see to that. */
    private void followTaintLimits(Store.View view) {
        if (lastView == null || !EvictionPolicy.of(lastView.fleet()).equals(EvictionPolicy.of(view.fleet()))) {
            List<String> behind = sync.allBehind(view.fleet(), view.now());
            if (!behind.isEmpty()) {
                store.writeAlone(draft -> {
                    sync.catchUp(draft, behind);
                    return behind;
                });
            }
        }
    }

    private void updateTodos(Store.View view) {
        if (lastView != null
                && lastView.fleet().equals(view.fleet())
                && todos.values().stream().allMatch(todo -> todo.dueAt().isAfter(view.now()))) {
            return;
        }
        todos.keySet().removeIf(ref -> view.fleet().find(Drain.KIND, ref).isEmpty());
        Supplier<DrainNews> news = SingletonSupplier.of(() -> new DrainNews(lastView, view, feed));
        for (Drain drain : view.fleet().all(Drain.KIND)) {
            DrainTodo todo = todos.get(drain.ref());
            if (todo == null || !todo.version().equals(DrainTodo.versionOf(drain))) {
                todos.put(drain.ref(), DrainTodo.everything(drain, view));
            } else if (!drain.finished() || !todo.dueAt().isAfter(view.now())) {
                todos.put(drain.ref(), todo.after(news.get(), drain, view));
            }
        }
        lastView = view;
    }

    private void advance(Drain drain, Store.View view, boolean resting) {
        // It goes to the back first, so that it is there whatever happens next.
        DrainTodo todo = requireNonNull(todos.remove(drain.ref()));
        todos.put(drain.ref(), todo);
        DrainPasses.Result result = batches.attempt(
                List.of(drain.ref()),
                one -> passes.advance(drain, todo, view, !resting),
                failing -> new DrainPasses.Result(
                        new DrainTodo(
                                todo.version(),
                                Set.of(),
                                NodeSearch.NONE,
                                view.now().plus(IDLE),
                                false),
                        false));
        todos.put(drain.ref(), result.left());
        if (result.searchedInVain()) {
            Instant ended = store.now();
            restUntil = ended.plus(Collections.min(
                    List.of(MAX_REST, Duration.between(view.now(), ended).multipliedBy(REST_FACTOR))));
        }
    }
}
