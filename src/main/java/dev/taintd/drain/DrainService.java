package dev.taintd.drain;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.access.Guards;
import dev.taintd.cluster.ClusterSettings;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Effect;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.HoldTerms;
import dev.taintd.model.Impact;
import dev.taintd.model.Node;
import dev.taintd.model.Ref;
import dev.taintd.model.Taint;
import dev.taintd.model.Warning;
import dev.taintd.model.Written;
import dev.taintd.node.NodeChanges;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.rules.Holds;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.HeapSize;
import dev.taintd.web.crud.GuardedResourceService;
import dev.taintd.web.crud.WriteGuard;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
public class DrainService extends GuardedResourceService<Drain> {

    private static final List<String> READ_ONLY = MetaInput.readOnly(
            "phase",
            "counts",
            "round",
            "startedAt",
            "finishedAt",
            "members",
            "limitedTo",
            "digest",
            "warnings",
            "impact");

    /** A node's part and its hold, by {@link HeapSize}'s estimate. */
    private static final long BYTES_PER_NODE = 800;

    private final DrainSync sync;
    private final Rehearsals rehearsals;
    private final NodeChanges changes;
    private final ClusterSettings cluster;

    DrainService(
            Store store,
            WriteGuard guard,
            DrainSync sync,
            Rehearsals rehearsals,
            NodeChanges changes,
            ClusterSettings cluster) {
        super(Drain.KIND, store, guard);
        this.cluster = cluster;
        this.changes = changes;
        this.sync = sync;
        this.rehearsals = rehearsals;
    }

    @Override
    public Set<String> eventTypes() {
        return Stream.concat(
                        Drain.KIND.eventTypes().stream(),
                        Stream.of(DrainPart.State.values())
                                .filter(state -> state != DrainPart.State.Waiting)
                                .map(Event::drainStep))
                .collect(Collectors.toSet());
    }

    @Override
    public Drain read(Input in, Ref path) {
        Drain drain = new Drain(MetaInput.meta(in, path), DrainSpec.read(in), DrainStatus.NONE, null);
        in.rejectOthers(READ_ONLY);
        return drain;
    }

    /** The warnings come from a dry run, because the real drain may begin at once. */
    @Override
    protected Written<Drain> create(Call call, Drain wanted) {
        List<Warning> warnings = store.preview(
                call.caller(),
                draft -> DrainWarnings.about(
                        create(draft, wanted).resource(),
                        draft,
                        rehearsals.on(draft).get(),
                        cluster));
        return store.write(call, draft -> {
            Written<Drain> created = create(draft, wanted);
            DrainStatus status = created.resource().status();
            if (call.guards().expect() != null && !call.guards().expect().equals(status.digestOfMembers())) {
                throw ProblemType.IMPACT_CHANGED.because(
                        "expect is the digest of other nodes: the drain would now take %d; send the dry run again"
                                .formatted(status.members().size()));
            }
            return Written.of(null, shown(created.resource(), draft.fleet(), warnings));
        });
    }

    /** No forecast covers the nodes that a drain begins later, and a guard must not pass what it did not weigh. */
    @Override
    protected void requireWeighable(Draft draft, Guards guards, Drain stored, Drain saved) {
        Long maxStranded = saved.spec().allowStranded() ? guards.maxStranded() : null;
        long allowed = Math.min(
                requireNonNullElse(guards.maxEvictions(), Long.MAX_VALUE),
                requireNonNullElse(maxStranded, Long.MAX_VALUE));
        long pods = new Progress(stored, draft.fleet())
                .in(DrainPart.State.Waiting).stream()
                        .mapToLong(member -> member.host().usage().pods())
                        .sum();
        if (pods > allowed && saved.spec().mayBeginMoreThan(stored.spec())) {
            throw ProblemType.TOO_MANY_EVICTIONS.because(
                    "the change lets the drain begin Waiting nodes that have %d pods, and the guards allow %d"
                            .formatted(pods, allowed));
        }
    }

    /** @param keepFailed leaves each Failed node closed, by a hold of the caller's */
    Impact cancel(Call call, Ref ref, boolean keepFailed) {
        return guarded(call, ref, draft -> {
                    Drain drain = current(draft, call, ref);
                    if (keepFailed) {
                        changes.request(
                                draft,
                                new Progress(drain, draft.fleet())
                                        .in(DrainPart.State.Failed).stream()
                                                .map(failed -> keptClosed(draft, drain.spec(), failed))
                                                .toList());
                    }
                    return delete(draft, ref);
                })
                .impact();
    }

    private static Node keptClosed(Draft draft, DrainSpec spec, Progress.Member failed) {
        Node node = failed.host().node();
        HoldRequest request = new HoldRequest(
                Taint.of(spec.key(), Effect.NoSchedule),
                null,
                false,
                HoldTerms.because(DrainHolds.reason(spec, failed.part())));
        return node.withTaints(Holds.put(
                node.taints(),
                request.taint(),
                Holds.hold(request, draft.caller().name(), null, draft.now()),
                draft.now()));
    }

    @Override
    protected Drain answer(Draft draft, Drain written) {
        return shown(written, draft.fleet(), null);
    }

    @Override
    public List<Drain> show(List<Drain> stored) {
        Fleet fleet = store.cachedFleet();
        return stored.stream().map(drain -> shown(drain, fleet, null)).toList();
    }

    @Override
    protected void requireAllowed(Caller caller, @Nullable Drain before, @Nullable Drain after) {
        // A drain that is bound by this very limit stays its author's, wherever its nodes have been moved since.
        Set<String> bound = before != null && Objects.equals(before.status().limitedTo(), caller.nodes())
                ? Set.copyOf(before.spec().nodeNames())
                : Set.of();
        Stream.of(before, after).filter(Objects::nonNull).map(Drain::spec).forEach(spec -> {
            caller.requireKey(spec.key());
            if (spec.labelSelector() != null) {
                caller.requireCoversAll(spec.labelSelector());
            }
            // The lane keeps this copy current.
            spec.nodeNames().stream()
                    .filter(name -> !bound.contains(name))
                    .forEach(name ->
                            store.cachedFleet().node(name).ifPresent(node -> caller.requireCovers(node.meta())));
        });
    }

    @Override
    protected Drain admit(Draft draft, @Nullable Drain stored, Drain wanted) {
        if (stored != null) {
            requireSameNodes(stored, wanted.spec());
            return DrainSteps.withPhase(
                    wanted.withStatus(stored.status().limitedTo(draft.caller().nodes())), draft);
        }
        draft.fleet().requireHosts(wanted.spec().nodeNames(), "/nodeNames");
        DrainStatus status = DrainStatus.newRound(
                draft, wanted.spec().select(draft.fleet()), draft.caller().nodes());
        if (status.members().isEmpty()) {
            throw ProblemException.invalid("/labelSelector", "selects no node");
        }
        if (draft.fleet().nodeBytes() + BYTES_PER_NODE * status.members().size() > HeapSize.MAX_TAINTED_NODE_BYTES) {
            throw ProblemType.LIMIT_REACHED.because(
                    "the nodes fill their share of the heap; delete some drains, or give taintd a larger heap");
        }
        return DrainSteps.withPhase(wanted.withStatus(status), draft);
    }

    @Override
    protected Drain afterSave(Draft draft, @Nullable Drain before, Drain saved) {
        sync.follow(draft, before, saved);
        return saved;
    }

    @Override
    protected void afterDelete(Draft draft, Drain deleted) {
        sync.follow(draft, null, deleted);
    }

    @Override
    protected int maxCount() {
        return 1000;
    }

    private static Drain shown(Drain drain, Fleet fleet, @Nullable List<Warning> warnings) {
        return drain.withStatus(drain.status().shown(new Progress(drain, fleet), warnings));
    }

    private static void requireSameNodes(Drain stored, DrainSpec wanted) {
        DrainSpec spec = stored.spec();
        List<Violation> faults = Stream.of(
                        Map.entry("/labelSelector", Objects.equals(spec.labelSelector(), wanted.labelSelector())),
                        Map.entry("/nodeNames", Set.copyOf(spec.nodeNames()).equals(Set.copyOf(wanted.nodeNames()))),
                        Map.entry("/key", spec.key().equals(wanted.key())))
                .filter(kept -> !kept.getValue())
                .map(changed -> new Violation(
                        changed.getKey(), "cannot change before the drain is Done; cancel it and make another"))
                .toList();
        if (!stored.finished() && !faults.isEmpty()) {
            throw ProblemException.invalid(faults);
        }
    }
}
