package dev.taintd.backlog;

import static java.util.Objects.requireNonNull;

import dev.taintd.eviction.Deadlines;
import dev.taintd.eviction.Departures;
import dev.taintd.eviction.NodeEdit;
import dev.taintd.model.Pod;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Ref;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodClass;
import dev.taintd.store.pod.PodClassTable;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.web.Page;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;
import org.springframework.util.Assert;

/**
 * Gives pods the deadlines that their changed nodes call for. In the backlog it works each deadline out once for a
 * {@link PodClass}, and leaves the rows and events to the database.
 */
@Service
public class PodSync implements FollowUp {

    private final Deadlines deadlines;
    private final Departures departures;
    private final PodClassTable classes;
    private final TurnSize size;
    private final Backlog backlog;

    PodSync(Deadlines deadlines, Departures departures, PodClassTable classes, TurnSize size, Backlog backlog) {
        this.deadlines = deadlines;
        this.departures = departures;
        this.classes = classes;
        this.size = size;
        this.backlog = backlog;
    }

    /** Saves the nodes in this turn, and brings their pods in step now or later. */
    public void save(Draft draft, List<NodeEdit> edits) {
        edits.forEach(edit -> draft.save(edit.after()));
        backlog.doOrDefer(
                draft,
                this,
                edits.stream()
                        .filter(edit -> edit.movesCountdowns() || Departures.isOutOfService(edit.after(), draft.now()))
                        .map(edit -> edit.after().name())
                        .filter(name ->
                                draft.fleet().host(name).orElseThrow().usage().pods() > 0)
                        .toList());
    }

    /**
     * Runs a command that cannot be split. If it is long, its countdowns start in later turns, so that its own length
     * uses up nobody's notice.
     */
    public <T> T runUnsplit(Draft draft, long expectedChanges, Supplier<T> command) {
        draft.expectChanges(expectedChanges);
        T result = command.get();
        if (draft.isLong()) {
            backlog.doOrDefer(
                    draft,
                    this,
                    draft.pods().changed().stream()
                            .filter(Pod::bound)
                            .map(pod -> requireNonNull(pod.status().nodeName()))
                            .distinct()
                            .filter(name -> draft.fleet().requireNode(name).hasNoExecute())
                            .toList());
        }
        return result;
    }

    /** The nodes whose pods may not have their deadlines yet. */
    public List<String> nodesBehind(Draft draft) {
        return draft.isScratch() ? List.of() : backlog.subjectsOf(this);
    }

    @Override
    public String task() {
        return "sync";
    }

    @Override
    public boolean applyAtOnce(Draft draft, List<String> nodes) {
        if (draft.isLarge() || !size.fits(draft, nodes)) {
            return false;
        }
        draft.pods().fetchNodes(nodes);
        List<Pod> pods = nodes.stream()
                .flatMap(node -> draft.pods().onNode(node).stream())
                .toList();
        deadlines.refresh(draft, pods.stream().filter(Pod::bound).toList());
        departures.stopIfOutOfService(draft, pods);
        return true;
    }

    @Override
    public Page find(List<String> nodes, long position, long after) {
        return size.page(PodFilter.live().onNodes(Set.copyOf(nodes)), after);
    }

    /** While one worker's turn writes its pods, the other reads the next ones. */
    @Override
    public Predicate<Draft> prepare(List<String> uids) {
        List<PodClass> ahead = read(PodFilter.live().withUids(uids));
        return draft -> classes.countUnchanged(ahead) == uids.size() ? applyTo(draft, ahead) : apply(draft, uids);
    }

    @Override
    public boolean apply(Draft draft, List<String> uids) {
        return applyTo(draft, read(PodFilter.live().withUids(uids)));
    }

    private boolean applyTo(Draft draft, List<PodClass> found) {
        if (!draft.pods().changed().isEmpty()) {
            // A lapse came first in this turn, and the classes are read as they are stored.
            return false;
        }
        Set<Ref> groups = new LinkedHashSet<>();
        List<String> stopping = new ArrayList<>();
        for (PodClass alike : found) {
            Pod pod = alike.sample();
            if (!pod.bound()) {
                stopping.addAll(alike.uids());
            } else if (pod.group() == null) {
                update(draft, List.of(alike));
            } else if (!Deadlines.countdowns(draft, pod).equals(pod.status().countdowns())) {
                groups.add(pod.group());
            }
        }
        departures.stopIfOutOfService(draft, draft.pods().withUids(stopping));
        if (groups.isEmpty()) {
            return true;
        }
        List<Ref> taken = size.someOf(List.copyOf(groups));
        read(PodFilter.boundIn(taken)).stream()
                .filter(alike -> alike.sample().group() != null)
                .collect(Collectors.groupingBy(
                        alike -> requireNonNull(alike.sample().group())))
                .values()
                .forEach(members -> update(draft, members));
        return taken.size() == groups.size();
    }

    private List<PodClass> read(PodFilter filter) {
        List<PodClass> found = classes.find(filter);
        for (PodClass alike : found) {
            Assert.state(
                    !PodClass.isUnreadable(alike.sample()),
                    () -> "Pod " + alike.sample().ref() + " cannot be read");
        }
        return found;
    }

    /** @param unit a class of pods that go each by itself, or all the classes of one group */
    private static void update(Draft draft, List<PodClass> unit) {
        List<PodStatus> statuses =
                Deadlines.statuses(draft, unit.stream().map(PodClass::sample).toList());
        for (int index = 0; index < unit.size(); index++) {
            PodStatus stored = unit.get(index).sample().status();
            PodStatus wanted = statuses.get(index);
            if (!wanted.equals(stored)) {
                draft.save(new PodClass.Update(unit.get(index), wanted, Deadlines.eventFor(stored, wanted)));
            }
        }
    }
}
