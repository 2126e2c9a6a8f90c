package dev.taintd.pod;

import static java.util.Objects.requireNonNull;

import dev.taintd.admission.Admission;
import dev.taintd.admission.SpecUpdates;
import dev.taintd.budget.BudgetService;
import dev.taintd.eviction.Deadlines;
import dev.taintd.eviction.Departures;
import dev.taintd.model.Disruption;
import dev.taintd.model.Exit;
import dev.taintd.model.Meta;
import dev.taintd.model.Ownership;
import dev.taintd.model.Phase;
import dev.taintd.model.Pod;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Ref;
import dev.taintd.model.Written;
import dev.taintd.placement.Placement;
import dev.taintd.placement.PlacementQueue;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.rules.Host;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodEvent;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The commands on pods. Both doors, manifests and the controllers call these, inside a draft. */
@Service
public class PodService {

    private final Admission admission;
    private final SpecUpdates specUpdates;
    private final Placement placement;
    private final PlacementQueue queue;
    private final Deadlines deadlines;
    private final Departures departures;
    private final BudgetService budgets;

    PodService(
            Admission admission,
            SpecUpdates specUpdates,
            Placement placement,
            PlacementQueue queue,
            Deadlines deadlines,
            Departures departures,
            BudgetService budgets) {
        this.admission = admission;
        this.specUpdates = specUpdates;
        this.placement = placement;
        this.queue = queue;
        this.deadlines = deadlines;
        this.departures = departures;
        this.budgets = budgets;
    }

    /** @param uid if given, the newest pod of this name must be that one */
    public Pod get(Draft draft, Ref ref, @Nullable String uid) {
        draft.caller().requireReader(ref.namespace());
        Pod pod = draft.pods().named(ref).orElseThrow(() -> ProblemException.notFound("pod", ref));
        if (uid != null && !uid.equals(pod.uid())) {
            throw ProblemType.STALE.because("the name " + ref + " now belongs to the pod with uid " + pod.uid());
        }
        return pod;
    }

    /** @param ifSchedulable makes a nodeName a request for permission instead of a statement of fact */
    public Written<Pod> create(Draft draft, PodRequest request, boolean ifSchedulable) {
        Ref ref = request.meta().ref();
        draft.caller().requireWorkloadWriter(ref.namespace());
        Optional<Pod> retried = request.meta().uid().isEmpty()
                ? Optional.empty()
                : draft.pods().withUid(request.meta().uid());
        if (retried.isPresent()) {
            if (!retried.get().ref().equals(ref)) {
                throw ProblemType.CONFLICT.because(
                        "the uid " + request.meta().uid() + " belongs to a pod of another name");
            }
            // A pod from a manifest, or from an earlier release, has no digest to compare.
            if (request.meta().requestDigest() != null
                    && retried.get().meta().requestDigest() != null
                    && !request.meta().repeats(retried.get().meta())) {
                throw ProblemType.CONFLICT.because("the uid " + request.meta().uid() + " was used for another request");
            }
            return new Written<>(retried.get(), Written.Result.unchanged);
        }
        draft.pods().named(ref).filter(Pod::live).ifPresent(live -> {
            throw ProblemType.ALREADY_EXISTS.because(
                    "pod " + ref + " already exists" + (live.status().stopping() ? ", and has not stopped yet" : ""));
        });
        PodSpec spec = admission.admit(draft.fleet(), draft.caller(), requireNonNull(ref.namespace()), request.spec());
        return Written.of(
                null,
                start(
                        draft,
                        new Pod(request.meta(), spec, PodStatus.PENDING.withReady(request.ready()), null),
                        request,
                        ifSchedulable));
    }

    /** For a controller, whose pod has a fresh name. */
    public Pod createOwned(Draft draft, Meta meta, PodSpec spec, @Nullable Boolean ready, Ownership ownership) {
        PodSpec admitted = admission.admit(draft.fleet(), draft.caller(), requireNonNull(meta.namespace()), spec);
        return queue.submit(draft, new Pod(meta, admitted, PodStatus.PENDING.withReady(ready), ownership));
    }

    /** For a pod of taintd's own with a fresh name. It is bound whatever the node's taints and room. */
    public Pod createAdmitted(Draft draft, PodRequest request) {
        return start(
                draft,
                new Pod(request.meta(), request.spec(), PodStatus.PENDING.withReady(request.ready()), null),
                request,
                false);
    }

    /** Updates the live pod of this name, or creates one. */
    public Written<Pod> apply(Draft draft, PodRequest request) {
        return draft.pods()
                .named(request.meta().ref())
                .filter(Pod::live)
                .map(stored -> Written.of(stored, update(draft, stored, request, true)))
                .orElseGet(() -> create(draft, request, false));
    }

    public Pod update(Draft draft, Pod stored, PodRequest wanted) {
        return update(draft, stored, wanted, wanted.meta().manifest() != null);
    }

    /** @param declared the request is a manifest, which its author applies again and again */
    public Pod update(Draft draft, Pod stored, PodRequest wanted, boolean declared) {
        draft.caller().requireWorkloadWriter(stored.namespace());
        if (wanted.nodeName() != null
                && !wanted.nodeName().equals(stored.status().nodeName())) {
            throw ProblemException.invalid(
                    "/nodeName", "cannot change once the pod exists; a pending pod takes a binding");
        }
        PodSpec spec =
                declared && specUpdates.isResubmission(draft.fleet(), stored.namespace(), stored.spec(), wanted.spec())
                        ? stored.spec()
                        : specUpdates.apply(draft.fleet(), stored.namespace(), stored.spec(), wanted.spec());
        Pod updated = stored.withMeta(stored.meta().updatedTo(wanted.meta()))
                .withSpec(spec)
                .withStatus(stored.status().withReady(wanted.ready()));
        if (updated.equals(stored)) {
            return stored;
        }
        if (updated.bound()) {
            // An import may reveal a daemon. Other replicas count a node's pods again on a binding, and not on an
            // update.
            return deadlines.save(
                    draft, updated, spec.daemon() == stored.spec().daemon() ? PodEvent.UPDATED : PodEvent.BOUND);
        }
        Pod saved = draft.save(updated, PodEvent.UPDATED);
        return saved.pending() ? queue.retry(draft, saved) : saved;
    }

    public Pod bind(Draft draft, Pod pod, String nodeName) {
        draft.caller().requireWorkloadWriter(pod.namespace());
        if (nodeName.equals(pod.status().nodeName())) {
            return pod;
        }
        if (pod.mirrored()) {
            throw leftToItsSource(pod);
        }
        if (pod.status().phase() != Phase.Pending) {
            String where =
                    pod.status().nodeName() == null ? "" : " on " + pod.status().nodeName();
            throw ProblemType.CONFLICT.because(
                    "pod " + pod.ref() + " is " + pod.status().phase() + where + "; only a pending pod can be bound");
        }
        return joinGroup(draft, placement.bindIfSchedulable(draft, pod, host(draft, nodeName)));
    }

    /** For a pending pod that somebody else has started: a fact, as a new pod's nodeName is. */
    public Pod recordStart(Draft draft, Pod pending, PodRequest request) {
        draft.caller().requireWorkloadWriter(pending.namespace());
        return start(draft, pending, request, false);
    }

    public Pod finish(Draft draft, Pod pod, Exit exit) {
        requireMayEnd(draft, pod);
        return departures.finish(draft, pod, exit);
    }

    /** Asks the disruption budgets first, for the pod and for the group that would go with it. */
    public Pod evict(Draft draft, Pod pod, @Nullable String reason) {
        String message = "Eviction API: evicting" + (reason == null ? "" : ": " + reason);
        requireMayEnd(draft, pod);
        if (pod.pending() && pod.mirrored()) {
            throw leftToItsSource(pod);
        }
        if (pod.bound()) {
            budgets.ledger(draft).objection(Departures.unit(draft, pod)).ifPresent(objection -> {
                throw ProblemType.DISRUPTION_BUDGET.because(
                        "Cannot evict pod as it would violate the pod's disruption budget. " + objection.detail());
            });
        }
        departures.evict(
                draft,
                List.of(pod),
                asked -> Disruption.of(Disruption.Reason.EvictionByEvictionAPI, message, draft.now()));
        return draft.pods().latest(pod).orElseThrow();
    }

    public Pod delete(Draft draft, Pod pod) {
        requireMayEnd(draft, pod);
        return departures.delete(draft, pod);
    }

    /** Without its record, a node on which it still runs would pass for empty. */
    private static void requireMayEnd(Draft draft, Pod pod) {
        draft.caller().requireWorkloadWriter(pod.namespace());
        if (pod.mirrored() && pod.occupiedNode() != null) {
            throw leftToItsSource(pod);
        }
    }

    private static ProblemException leftToItsSource(Pod pod) {
        return ProblemType.CONFLICT.because(
                "pod " + pod.ref() + " is mirrored from a cluster, and only that cluster places or ends it");
    }

    private Pod start(Draft draft, Pod pod, PodRequest request, boolean ifSchedulable) {
        if (request.nodeName() == null) {
            if (ifSchedulable || !request.devices().isEmpty()) {
                throw ProblemException.invalid(
                        "/nodeName", "is required with " + (ifSchedulable ? "ifSchedulable" : "devices"));
            }
            return queue.submit(draft, pod);
        }
        Host host = host(draft, request.nodeName());
        if (!ifSchedulable) {
            return joinGroup(
                    draft,
                    placement.bind(draft, pod, host, HeldDevices.of(pod.spec(), request.devices(), host, draft.now())));
        }
        if (!request.devices().isEmpty()) {
            throw ProblemException.invalid(
                    "/devices", "states a fact, and ifSchedulable asks permission: leave one of them out");
        }
        return joinGroup(draft, placement.bindIfSchedulable(draft, pod, host));
    }

    private Pod joinGroup(Draft draft, Pod bound) {
        queue.retryGroupOf(draft, bound);
        return draft.pods().latest(bound).orElseThrow();
    }

    private static Host host(Draft draft, String name) {
        return draft.fleet()
                .host(name)
                .orElseThrow(() ->
                        ProblemException.invalid("/nodeName", "node " + Violation.quote(name) + " is not registered"));
    }
}
