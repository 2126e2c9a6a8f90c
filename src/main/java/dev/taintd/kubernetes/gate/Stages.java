package dev.taintd.kubernetes.gate;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Caller;
import dev.taintd.admission.Namespace;
import dev.taintd.admission.PriorityClass;
import dev.taintd.admission.RuntimeClass;
import dev.taintd.kubernetes.manifest.Entry;
import dev.taintd.kubernetes.manifest.FleetWriter;
import dev.taintd.kubernetes.manifest.Manifest;
import dev.taintd.kubernetes.manifest.MissingClasses;
import dev.taintd.kubernetes.manifest.Notice;
import dev.taintd.kubernetes.manifest.Skipped;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.kubernetes.translation.Slice;
import dev.taintd.kubernetes.translation.Workload;
import dev.taintd.model.Impact;
import dev.taintd.model.LabelSelector;
import dev.taintd.model.Phase;
import dev.taintd.model.Pod;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodStatus;
import dev.taintd.model.Resource;
import dev.taintd.model.Warning;
import dev.taintd.model.Written;
import dev.taintd.placement.Placement;
import dev.taintd.pod.PodService;
import dev.taintd.problem.ProblemException;
import dev.taintd.rules.Host;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.Kind;
import dev.taintd.store.pod.PodFilter;
import dev.taintd.store.pod.PodQueries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Sets a {@link Stage} by running the real commands on a draft that is thrown away. */
@Component
class Stages {

    /** Nothing is stored, so any reader may suppose any change. */
    private static final Caller SUPPOSING = Caller.ANONYMOUS;

    private final Store store;
    private final FleetWriter fleetWriter;
    private final PodService pods;
    private final Placement placement;
    private final SupposedTaints taints;
    private final PodQueries queries;

    Stages(
            Store store,
            FleetWriter fleetWriter,
            PodService pods,
            Placement placement,
            SupposedTaints taints,
            PodQueries queries) {
        this.store = store;
        this.fleetWriter = fleetWriter;
        this.pods = pods;
        this.placement = placement;
        this.taints = taints;
        this.queries = queries;
    }

    /** The body's Nodes, or the stored fleet if it has none. Either way its classes and namespaces lie over the stored. */
    Stage set(Manifest manifest, GateOptions options, Caller caller) {
        if (manifest.nodes.isEmpty()) {
            return store.preview(SUPPOSING, draft -> new Setting(draft, manifest).set(options, caller));
        }
        Store.View stored = store.view();
        return Draft.scratch(stored.now()).attempt(SUPPOSING, draft -> {
            copy(Namespace.KIND, stored.fleet(), draft, caller);
            copy(RuntimeClass.KIND, stored.fleet(), draft, caller);
            copy(PriorityClass.KIND, stored.fleet(), draft, caller);
            return new Setting(draft, manifest).set(options, caller);
        });
    }

    private static <T extends Resource<T>> void copy(Kind<T> kind, Fleet stored, Draft draft, Caller caller) {
        stored.all(kind).stream().filter(item -> caller.sees(item.visibleIn())).forEach(item -> draft.save(kind, item));
    }

    private final class Setting implements FleetWriter.Writes {

        private final Draft draft;
        private final Manifest manifest;
        private final Map<String, List<Pod>> seatedByNamespace = new HashMap<>();
        private final List<Skipped> skipped = new ArrayList<>();
        private final List<Notice> notices = new ArrayList<>();

        Setting(Draft draft, Manifest manifest) {
            this.draft = draft;
            this.manifest = manifest;
        }

        Stage set(GateOptions options, Caller caller) {
            draft.pods().fetchNames(manifest.boundPods.stream().map(Entry::ref).toList());
            fleetWriter.writeNodesAndPolicies(draft, manifest, false, this);
            notices.addAll(fleetWriter.writeBudgets(draft, manifest, false, this));
            manifest.slices.forEach(this::addDevices);
            manifest.boundPods.stream().filter(pod -> !isTerminating(pod)).forEach(this::seat);
            // Without Nodes and without fleet=stored the gate fails anyway, and the taints were meant for other nodes.
            boolean tainting = !options.addTaints().isEmpty() && (draft.isScratch() || options.storedFleet());
            Impact impact = null;
            if (tainting) {
                SupposedTaints.Result tainted = taints.add(draft, options, draft.isScratch() ? draft.caller() : caller);
                impact = tainted.impact();
                notices.addAll(tainted.notices());
            }
            // Terminating pods take up room, but are seated after the taints so that they do not count as victims.

            manifest.boundPods.stream().filter(Stages::isTerminating).forEach(this::seat);

            Map<Integer, List<Pod>> ownPods = new HashMap<>();
            manifest.workloads.forEach(workload -> ownPods.put(workload.position(), ownPods(workload.value())));
            return new Stage(draft.fleet(), caller, draft.now(), impact, ownPods, skipped, notices);
        }

        @Override
        public <T> void each(List<Entry<T>> entries, Function<T, Written<?>> write) {
            entries.forEach(entry -> entry.blamedFor(() -> write.apply(entry.value())));
        }

        private void addDevices(Entry<Slice> entry) {
            if (draft.fleet().node(requireNonNull(entry.value().node())).isEmpty()) {
                skipped.add(entry.skipped(absent(entry.value().node())));
            } else {
                entry.blamedFor(() -> fleetWriter.slice(draft, entry.value(), false));
            }
        }

        /** A running pod is a fact. Whatever keeps it from being admitted today, it takes up its room. */
        private void seat(Entry<PodObject> entry) {
            PodRequest request =
                    MissingClasses.dropped(draft.fleet(), entry.value().request());
            Host host = draft.fleet().host(requireNonNull(request.nodeName())).orElse(null);
            if (host == null) {
                skipped.add(entry.skipped(absent(request.nodeName())));
                return;
            }
            if (draft.pods()
                    .named(entry.ref())
                    .filter(pod -> pod.occupiedNode() != null)
                    .isPresent()) {
                skipped.add(entry.skipped("a running pod of this name is counted already"));
                return;
            }
            Pod pod;
            try {
                pod = draft.attempt(
                        SUPPOSING, same -> pods.create(same, request, false).resource());
            } catch (ProblemException refused) {
                Pod asWritten = new Pod(
                        request.meta().withUid(UUID.randomUUID().toString()),
                        request.spec(),
                        PodStatus.PENDING.withReady(request.ready()),
                        null);
                pod = placement.bind(draft, asWritten, host, List.of());
                if (!request.spec().deviceClaims().isEmpty()) {
                    notices.add(entry.notice(new Warning(
                            Warning.Code.NotEvaluated, "its devices are not counted: " + refused.detail())));
                }
            }

            seatedByNamespace
                    .computeIfAbsent(pod.namespace(), first -> new ArrayList<>())
                    .add(pod);
        }

        private List<Pod> ownPods(Workload workload) {
            LabelSelector selector = workload.selector();
            if (selector == null) {
                return List.of();
            }
            String namespace = requireNonNull(workload.meta().namespace());
            Stream<Pod> seated = seatedByNamespace.getOrDefault(namespace, List.of()).stream()
                    .filter(pod -> selector.matches(pod.meta().labels()))
                    .flatMap(pod -> draft.pods().latest(pod).stream());
            return Stream.concat(seated, storedPods(namespace, selector).stream())
                    .filter(Pod::bound)
                    .toList();
        }

        private List<Pod> storedPods(String namespace, LabelSelector selector) {
            if (draft.isScratch()) {
                return List.of();
            }
            return queries.all(
                    draft.pods(),
                    PodFilter.visibleTo(Caller.SYSTEM, namespace)
                            .inPhases(Set.of(Phase.Bound))
                            .labelled(selector.requirements()));
        }

        private String absent(@Nullable String node) {
            return "its node " + node + " is not " + (draft.isScratch() ? "in the body" : "registered");
        }
    }

    private static boolean isTerminating(Entry<PodObject> pod) {
        return pod.value().state() == PodObject.State.TERMINATING;
    }
}
