package dev.taintd.drain;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import dev.taintd.model.Written;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Event;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.HeapSize;
import dev.taintd.web.crud.ResourceService;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
public class DrainService extends ResourceService<Drain> {

    private static final List<String> READ_ONLY =
            MetaInput.readOnly("phase", "counts", "round", "startedAt", "finishedAt", "members", "warnings");

    /** A node's part and its hold, by {@link HeapSize}'s estimate. */
    private static final long BYTES_PER_NODE = 800;

    private final DrainSync sync;
    private final Rehearsals rehearsals;

    DrainService(Store store, DrainSync sync, Rehearsals rehearsals) {
        super(Drain.KIND, store);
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
        Drain drain = new Drain(MetaInput.meta(in, path), DrainSpec.read(in), DrainStatus.NONE);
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
                        rehearsals.on(draft).get()));
        return write(call, draft -> create(draft, wanted), warnings);
    }

    @Override
    protected Written<Drain> write(Call call, Function<Draft, Written<Drain>> command) {
        return write(call, command, null);
    }

    @Override
    public List<Drain> show(List<Drain> stored) {
        Fleet fleet = store.cachedFleet();
        return stored.stream().map(drain -> shown(drain, fleet, null)).toList();
    }

    @Override
    protected void requireAllowed(Caller caller, @Nullable Drain before, @Nullable Drain after) {
        Stream.of(before, after).filter(Objects::nonNull).map(Drain::spec).forEach(spec -> {
            caller.requireKey(spec.key());
            if (spec.labelSelector() != null) {
                caller.requireCoversAll(spec.labelSelector());
            }
            // The lane keeps this copy current.
            spec.nodeNames()
                    .forEach(name ->
                            store.cachedFleet().node(name).ifPresent(node -> caller.requireCovers(node.meta())));
        });
    }

    @Override
    protected Drain admit(Draft draft, @Nullable Drain stored, Drain wanted) {
        if (stored != null) {
            requireSameNodes(stored, wanted.spec());
            return DrainSteps.withPhase(wanted.withStatus(stored.status()), draft);
        }
        draft.fleet().requireHosts(wanted.spec().nodeNames(), "/nodeNames");
        DrainStatus status = DrainStatus.newRound(draft, wanted.spec());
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
        sync.afterWrite(draft);
        return saved;
    }

    @Override
    protected void afterDelete(Draft draft, Drain deleted) {
        sync.afterWrite(draft);
    }

    @Override
    protected int maxCount() {
        return 1000;
    }

    private Written<Drain> write(Call call, Function<Draft, Written<Drain>> command, @Nullable List<Warning> warnings) {
        return store.write(call, draft -> {
            Written<Drain> written = command.apply(draft);
            return new Written<>(shown(written.resource(), draft.fleet(), warnings), written.result());
        });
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
