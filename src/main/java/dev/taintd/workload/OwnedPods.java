package dev.taintd.workload;

import static java.util.Objects.requireNonNull;

import dev.taintd.backlog.Backlog;
import dev.taintd.backlog.PodFollowUp;
import dev.taintd.backlog.TurnSize;
import dev.taintd.eviction.Departures;
import dev.taintd.model.Disruption;
import dev.taintd.model.Meta;
import dev.taintd.model.Owner;
import dev.taintd.model.Ownership;
import dev.taintd.model.Pod;
import dev.taintd.model.PodTemplate;
import dev.taintd.owner.PodOwner;
import dev.taintd.pod.PodService;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/** Makes and ends the pods of jobs and daemon sets. */
@Service
class OwnedPods extends PodFollowUp {

    private final PodService pods;
    private final Departures departures;

    private final Backlog backlog;

    OwnedPods(PodService pods, Departures departures, PodQueries queries, TurnSize size, Backlog backlog) {
        super(size, queries);
        this.backlog = backlog;
        this.pods = pods;
        this.departures = departures;
    }

    void create(Draft draft, PodOwner owner, Ownership place) {
        PodTemplate template = owner.template();
        // A clash with a live pod's name would fail the turn, and a later pass would draw again.
        Meta meta = Meta.of(owner.meta().ref().withRandomSuffix(), template.labels(), template.annotations());
        pods.createOwned(draft, meta, owner.specFor(place.slot()), template.ready(), place);
    }

    /** For an owner that has just been deleted. */
    void dismissAll(Draft draft, PodOwner owner) {
        backlog.doOrDefer(
                draft,
                this,
                List.of(owner.namespace() + "/" + owner.owner().name() + "/"
                        + owner.owner().kind()));
    }

    @Override
    public String task() {
        return "dismiss";
    }

    @Override
    protected PodFilter pods(List<String> subjects, long position) {
        // Each deletion has a position of its own, so its subject comes alone.
        String[] parts = subjects.get(0).split("/", -1);
        return PodFilter.live()
                .ownedBy(parts[0], new Owner(Owner.Kind.valueOf(parts[2]), parts[1]))
                .createdBy(position);
    }

    /** A pod whose platform wants to confirm its stop is told to go; any other is simply deleted. */
    @Override
    protected void applyTo(Draft draft, List<Pod> owned) {
        Map<Boolean, List<Pod>> byConfirming = owned.stream()
                .filter(pod -> pod.live() && !pod.status().stopping())
                .collect(Collectors.partitioningBy(
                        pod -> pod.bound() && pod.spec().stopTimeoutSeconds() > 0));
        departures.deleteAll(draft, requireNonNull(byConfirming.get(false)));
        departures.evict(draft, requireNonNull(byConfirming.get(true)), pod -> {
            Owner owner = requireNonNull(pod.ownership()).owner();
            return Disruption.of(
                    Disruption.Reason.DeletionByController,
                    owner.kind() + " " + owner.name() + " no longer wants this pod",
                    draft.now());
        });
    }
}
