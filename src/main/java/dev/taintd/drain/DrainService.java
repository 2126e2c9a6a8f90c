package dev.taintd.drain;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.access.Guards;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Effect;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.HoldTerms;
import dev.taintd.model.Impact;
import dev.taintd.model.Node;
import dev.taintd.model.Plural;
import dev.taintd.model.Ref;
import dev.taintd.model.Taint;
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
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
            "movesGroups",
            "pausedBy",
            "nextOpening",
            "estimatedFinishAt",
            "digest",
            "warnings",
            "forecast",
            "impact");

    /** A node's part and its hold, by {@link HeapSize}'s estimate. */
    private static final long BYTES_PER_NODE = 800;

    private final DrainSync sync;
    private final DrainPlanner planner;
    private final Verifier verifier;
    private final NodeChanges changes;

    DrainService(
            Store store,
            WriteGuard guard,
            DrainSync sync,
            DrainPlanner planner,
            Verifier verifier,
            NodeChanges changes) {
        super(Drain.KIND, store, guard);
        this.sync = sync;
        this.planner = planner;
        this.verifier = verifier;
        this.changes = changes;
    }

    @Override
    public Set<String> eventTypes() {
        return Stream.concat(
                        Drain.KIND.eventTypes().stream(),
                        Stream.of(DrainPart.State.values()).map(Event::drainStep))
                .collect(Collectors.toSet());
    }

    @Override
    public Drain read(Input in, Ref path) {
        Drain drain =
                new Drain(MetaInput.meta(in, path), DrainSpec.read(in), DrainStatus.NONE, DrainOutlook.NONE, null);
        in.rejectOthers(READ_ONLY);
        return drain;
    }

    /** The plan comes from a dry run, because the real drain may begin at once. */
    @Override
    protected Written<Drain> create(Call call, Drain wanted) {
        Optional<DrainPlanner.Plan> plan = store.preview(
                call.caller(),
                draft -> Optional.of(create(draft, wanted))
                        .filter(written -> written.result() == Written.Result.created)
                        .map(written -> planner.plan(draft, written.resource())));
        return store.write(call, draft -> {
            Written<Drain> written = create(draft, wanted);
            Drain created = written.resource();
            if (written.result() != Written.Result.created) {
                return new Written<>(answer(draft, created), written.result());
            }
            Progress progress = new Progress(created, draft.fleet());
            String digest = progress.digest();
            if (call.guards().expect() != null && !call.guards().expect().equals(digest)) {
                throw ProblemType.IMPACT_CHANGED.because(
                        "expect is the digest of other nodes: the drain would now take %d; send the dry run again"
                                .formatted(progress.hosts().count()));
            }
            DrainOutlook outlook = DrainOutlook.of(progress, draft.now());
            return Written.of(
                    null,
                    created.showing(
                            plan.map(made -> outlook.planned(digest, made)).orElse(outlook), draft.now()));
        });
    }

    /** No forecast covers the nodes that a drain begins later, and a guard must not pass what it did not weigh. */
    @Override
    protected void requireWeighable(Draft draft, Guards guards, Drain stored, Drain saved) {
        Long maxStranded = saved.spec().allowStranded() ? guards.maxStranded() : null;
        long allowed = Math.min(
                requireNonNullElse(guards.maxEvictions(), Long.MAX_VALUE),
                requireNonNullElse(maxStranded, Long.MAX_VALUE));
        Progress progress = new Progress(stored, draft.fleet());
        long pods = Stream.concat(progress.in(DrainPart.State.Waiting).stream(), progress.lettingFinish())
                .mapToLong(member -> member.host().usage().pods())
                .sum();
        if (pods > allowed && saved.spec().mayBeginMoreThan(stored.spec())) {
            throw ProblemType.TOO_MANY_EVICTIONS.because(
                    "the change lets the drain begin Waiting nodes that have %s, and the guards allow %d"
                            .formatted(Plural.of(pods, "pod"), allowed));
        }
    }

    /** @param keepFailed leaves each Failed or Verifying node closed, by a hold of the caller's */
    Impact cancel(Call call, Ref ref, boolean keepFailed) {
        return guarded(call, ref, draft -> {
                    Drain drain = current(draft, call, ref);
                    if (keepFailed) {
                        changes.request(
                                draft,
                                new Progress(drain, draft.fleet())
                                        .members()
                                        .filter(member -> member.part().state() == DrainPart.State.Failed
                                                || member.part().state() == DrainPart.State.Verifying)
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
        return shown(written, draft.fleet(), draft.now());
    }

    @Override
    public List<Drain> show(List<Drain> stored) {
        Store.View view = store.view();
        return stored.stream()
                .map(drain -> shown(drain, view.fleet(), view.now()))
                .toList();
    }

    @Override
    public Stream<Drain> list(Fleet fleet, Caller caller, @Nullable String namespace) {
        return caller.runsPool() && !caller.readsFleet()
                ? all(fleet).stream().filter(drain -> DrainAccess.isOwn(caller, drain))
                : super.list(fleet, caller, namespace);
    }

    @Override
    public Drain get(Fleet fleet, Caller caller, Ref ref) {
        if (!caller.runsPool() || caller.readsFleet()) {
            return super.get(fleet, caller, ref);
        }
        Drain drain = Drain.require(fleet, ref);
        if (!DrainAccess.isOwn(caller, drain)) {
            caller.requireOperator("use the drain " + ref + ", which was not made under its limit");
        }
        return drain;
    }

    @Override
    protected void requireWriter(Caller caller, Ref ref) {
        caller.requireDrainer();
    }

    /** The lane keeps the cached fleet current. */
    @Override
    protected void requireAllowed(Caller caller, @Nullable Drain before, @Nullable Drain after) {
        DrainAccess.requireWritable(caller, store.cachedFleet(), before, after);
    }

    @Override
    protected Drain admit(Draft draft, @Nullable Drain stored, Drain wanted) {
        DrainSpec spec = wanted.spec();
        boolean sameNodes = stored != null && spec.picksSameNodesAs(stored.spec());
        if (stored == null || (wanted.stands() && !sameNodes)) {
            draft.fleet().requireHosts(spec.nodeNames(), "/nodeNames");
        }
        if (stored != null) {
            requireSameRound(stored, wanted);
        }
        if (spec.verify() != null
                && (stored == null
                        || !sameNodes
                        || !spec.verify().equals(stored.spec().verify()))) {
            verifier.requireRunnable(draft, spec.verify(), spec.select(draft.fleet()));
        }
        DrainStatus status = stored == null ? firstRound(draft, wanted) : stored.status();
        if (wanted.stands()) {
            status = status.withMembers(
                    spec.nodeNames().stream().distinct().sorted().toList());
        }
        return DrainSteps.withPhase(
                wanted.withStatus(status.limitedTo(draft.caller().nodes())), draft.fleet(), draft.now());
    }

    @Override
    protected Drain afterSave(Draft draft, @Nullable Drain before, Drain saved) {
        sync.follow(draft, before, saved);
        return saved;
    }

    @Override
    protected void afterDelete(Draft draft, Drain deleted) {
        new Progress(deleted, draft.fleet())
                .in(DrainPart.State.Verifying)
                .forEach(member -> verifier.dismiss(draft, member.part()));
        sync.follow(draft, null, deleted);
    }

    @Override
    protected int maxCount() {
        return 1000;
    }

    /** With the phase that its nodes give it, which the runner may have yet to store. */
    private static Drain shown(Drain drain, Fleet fleet, Instant now) {
        Progress progress = new Progress(drain, fleet);
        return drain.withStatus(drain.status().after(progress, now)).showing(DrainOutlook.of(progress, now), now);
    }

    private static DrainStatus firstRound(Draft draft, Drain drain) {
        List<String> members = drain.stands() ? List.of() : drain.spec().select(draft.fleet());
        if (members.isEmpty() && !drain.stands()) {
            throw ProblemException.invalid("/labelSelector", "selects no node");
        }
        if (draft.fleet().nodeBytes() + BYTES_PER_NODE * members.size() > HeapSize.MAX_TAINTED_NODE_BYTES) {
            throw ProblemType.LIMIT_REACHED.because(
                    "the nodes fill their share of the heap; delete some drains, or give taintd a larger heap");
        }
        return DrainStatus.NONE.newRound(draft, members);
    }

    private static void requireSameRound(Drain stored, Drain wanted) {
        if (stored.stands() != wanted.stands()) {
            throw ProblemException.invalid(
                    "/trigger", "cannot be added or taken away; cancel the drain and make another");
        }
        DrainSpec spec = stored.spec();
        List<Violation> faults = Stream.of(
                        Map.entry(
                                "/labelSelector",
                                stored.stands()
                                        || Objects.equals(
                                                spec.labelSelector(),
                                                wanted.spec().labelSelector())),
                        Map.entry(
                                "/nodeNames",
                                stored.stands()
                                        || Set.copyOf(spec.nodeNames())
                                                .equals(Set.copyOf(wanted.spec().nodeNames()))),
                        Map.entry("/key", spec.key().equals(wanted.spec().key())))
                .filter(kept -> !kept.getValue())
                .map(changed -> new Violation(
                        changed.getKey(), "cannot change before the drain is Done; cancel it and make another"))
                .toList();
        if (!stored.finished() && !faults.isEmpty()) {
            throw ProblemException.invalid(faults);
        }
    }
}
