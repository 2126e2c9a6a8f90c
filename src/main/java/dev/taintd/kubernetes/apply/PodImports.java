package dev.taintd.kubernetes.apply;

import static java.util.Objects.requireNonNull;

import dev.taintd.kubernetes.manifest.Entry;
import dev.taintd.kubernetes.manifest.LastApplied;
import dev.taintd.kubernetes.manifest.MissingClasses;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.model.Disruption;
import dev.taintd.model.Import;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.PodRequest;
import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import dev.taintd.model.Written;
import dev.taintd.pod.PodService;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.draft.Draft;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Writes a manifest's pods: as wishes, or with prune as the present state of a cluster. */
@Component
class PodImports {

    private final PodService pods;

    PodImports(PodService pods) {
        this.pods = pods;
    }

    void apply(Draft draft, Entry<PodObject> entry, Results results) {
        Pod stored = live(draft, entry.ref());
        results.one(
                entry,
                () -> withoutUnusableDevices(
                        draft,
                        entry,
                        request(draft, entry.value(), stored, false),
                        results,
                        request -> pods.apply(draft, request).result()));
    }

    void mirror(Draft draft, Entry<PodObject> entry, Results results) {
        Pod stored = live(draft, entry.ref());
        PodRequest request = request(draft, entry.value(), stored, true);
        if (request.nodeName() != null && draft.fleet().host(request.nodeName()).isEmpty()) {
            results.skipped.add(entry.skipped("its node " + request.nodeName() + " is not registered"));
        } else if (stored != null && !stored.meta().wasImportedBy(draft.caller().name())) {
            results.skipped.add(entry.skipped("a pod of this name exists, and this caller did not import it"));
        } else {
            results.one(
                    entry,
                    () -> withoutUnusableDevices(
                            draft, entry, request, results, usable -> mirror(draft, stored, usable)));
        }
    }

    /** Whether a stored pod is no longer the one that the body shows under its name. */
    static boolean isReplaced(Pod stored, PodObject shown) {
        String node = stored.status().nodeName();
        return (!shown.uid().isEmpty() && !shown.uid().equals(stored.uid()))
                || (node != null && !node.equals(shown.request().nodeName()));
    }

    private Written.Result mirror(Draft draft, @Nullable Pod stored, PodRequest request) {
        if (stored == null) {
            // The cluster still runs what taintd evicted. It comes back, unless it would only be evicted again.
            draft.pods()
                    .withUid(request.meta().uid())
                    .filter(ended ->
                            ended.ref().equals(request.meta().ref()) && !ended.live() && !isStillTainted(draft, ended))
                    .ifPresent(ended -> pods.delete(draft, ended));
            return pods.create(draft, request, false).result();
        }
        if (stored.status().stopping()) {
            return Written.Result.unchanged;
        }
        try {
            return draft.attempt(draft.caller(), same -> {
                Pod updated = pods.update(
                        draft,
                        stored,
                        new PodRequest(
                                request.meta(), request.spec(), stored.status().nodeName(), List.of(), request.ready()),
                        true);
                return Written.of(
                                stored,
                                updated.pending() && request.nodeName() != null
                                        ? pods.recordStart(draft, updated, request)
                                        : updated)
                        .result();
            });
        } catch (ProblemException frozen) {
            // Kubernetes lets more of a pod change than taintd does, such as its requests.
            pods.delete(draft, stored);
            pods.create(draft, request, false);
            return Written.Result.updated;
        }
    }

    /** A dump's pod runs, even on a device that is shared or that no node lists. */
    private static Written.Result withoutUnusableDevices(
            Draft draft,
            Entry<PodObject> entry,
            PodRequest request,
            Results results,
            Function<PodRequest, Written.Result> write) {
        if (entry.value().state() == PodObject.State.WRITTEN
                || request.spec().deviceClaims().isEmpty()) {
            return write.apply(request);
        }
        try {
            return draft.attempt(draft.caller(), same -> write.apply(request));
        } catch (ProblemException refused) {
            results.warnings.add(entry.notice(new Warning(
                    Warning.Code.NotEvaluated,
                    "it holds no device, so no device taint evicts it: " + refused.detail())));
            return write.apply(new PodRequest(
                    request.meta(),
                    request.spec().with(spec -> spec.deviceClaims = List.of()),
                    request.nodeName(),
                    List.of(),
                    request.ready()));
        }
    }

    private static PodRequest request(Draft draft, PodObject pod, @Nullable Pod stored, boolean mirrored) {
        PodRequest request = pod.state() == PodObject.State.WRITTEN
                ? pod.request()
                : MissingClasses.dropped(draft.fleet(), pod.request());
        Meta meta = LastApplied.kept(request.meta(), stored);
        if (stored == null || mirrored) {
            meta = meta.withImports(List.of(Import.of(draft.caller().name(), true, mirrored)));
        }
        return new PodRequest(
                mirrored ? meta.withUid(pod.uid()) : meta,
                request.spec(),
                request.nodeName(),
                request.devices(),
                request.ready());
    }

    private static boolean isStillTainted(Draft draft, Pod ended) {
        Disruption cause = ended.status().disruption();
        String node = ended.status().nodeName();
        return cause != null
                && cause.taint() != null
                && node != null
                && draft.fleet().node(node).stream()
                        .flatMap(Node::allTaints)
                        .anyMatch(held -> held.taint().hasIdentityOf(requireNonNull(cause.taint())));
    }

    private static @Nullable Pod live(Draft draft, Ref ref) {
        return draft.pods().named(ref).filter(Pod::live).orElse(null);
    }
}
