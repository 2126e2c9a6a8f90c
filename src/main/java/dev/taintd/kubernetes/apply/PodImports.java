package dev.taintd.kubernetes.apply;

import dev.taintd.eviction.Departures;
import dev.taintd.eviction.SourceDepartures;
import dev.taintd.kubernetes.manifest.LastApplied;
import dev.taintd.kubernetes.manifest.MissingClasses;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.model.Hold;
import dev.taintd.model.Import;
import dev.taintd.model.Meta;
import dev.taintd.model.Pod;
import dev.taintd.model.PodRequest;
import dev.taintd.model.Ref;
import dev.taintd.model.SourceEnd;
import dev.taintd.model.Warning;
import dev.taintd.model.Written;
import dev.taintd.pod.PodService;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.draft.Draft;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Writes a manifest's pods: as wishes, or as the present state of a cluster. */
@Component
public class PodImports {

    private final PodService pods;
    private final Departures departures;
    private final SourceDepartures sourceDepartures;

    PodImports(PodService pods, Departures departures, SourceDepartures sourceDepartures) {
        this.pods = pods;
        this.departures = departures;
        this.sourceDepartures = sourceDepartures;
    }

    Written.Result apply(Draft draft, PodObject pod, Consumer<Warning> warnings) {
        return withoutUnusableDevices(
                draft,
                pod,
                request(draft, pod, false),
                warnings,
                request -> pods.apply(draft, request).result());
    }

    /** Why a cluster's pod can have no copy; empty if it can. */
    public static Optional<String> obstacleTo(Draft draft, PodObject shown) {
        String node = shown.request().nodeName();
        if (node != null && draft.fleet().host(node).isEmpty()) {
            return Optional.of("its node " + node + " is not registered");
        }
        return live(draft, shown)
                .filter(stored ->
                        !stored.meta().wasImportedBy(draft.caller().name()) && !isTakenOver(draft, stored, shown))
                .map(stored -> "a pod of this name exists, and this caller did not import it");
    }

    /**
     * Ends the copies of pods that their cluster no longer has, or has replaced.
     *
     * @param shown what the cluster has under a name
     */
    public void endThoseGone(Draft draft, List<Pod> copies, Function<Ref, Optional<PodObject>> shown) {
        Function<Pod, Optional<PodObject>> same =
                copy -> shown.apply(copy.ref()).filter(pod -> !isReplaced(copy, pod));
        List<Pod> gone = copies.stream()
                .flatMap(copy -> draft.pods().latest(copy).stream())
                .filter(copy -> copy.live()
                        && same.apply(copy).filter(PodImports::occupiesItsName).isEmpty())
                .toList();
        gone.forEach(copy -> draft.caller().requireWorkloadWriter(copy.namespace()));
        departures.deleteAll(
                draft,
                gone.stream()
                        .filter(copy -> !copy.mirrored() && !copy.status().stopping())
                        .toList());
        sourceDepartures.end(
                draft,
                gone.stream()
                        .filter(Pod::mirrored)
                        .flatMap(copy -> draft.pods().latest(copy).stream())
                        .toList(),
                copy -> same.apply(copy).map(PodObject::end).orElse(SourceEnd.GONE));
    }

    /** Whether it waits, runs, or is still stopping on its node. */
    public static boolean occupiesItsName(PodObject shown) {
        return shown.state() != PodObject.State.ENDED
                && (shown.state() != PodObject.State.TERMINATING
                        || shown.request().nodeName() != null);
    }

    /** For a pod that {@linkplain #occupiesItsName occupies its name} and meets no {@linkplain #obstacleTo obstacle}. */
    public Written.Result mirror(Draft draft, PodObject shown, Consumer<Warning> warnings) {
        Pod stored = live(draft, shown).orElse(null);
        if (stored != null && stored.status().stopping()) {
            return Written.Result.unchanged;
        }
        boolean terminating = shown.state() == PodObject.State.TERMINATING;
        // Its claims may have gone before it, so a terminating pod's spec is no news.
        Written.Result result = terminating && stored != null && stored.mirrored() && stored.bound()
                ? Written.Result.updated
                : withoutUnusableDevices(
                        draft, shown, request(draft, shown, true), warnings, request -> copy(draft, stored, request));
        if (terminating) {
            draft.caller().requireWorkloadWriter(shown.request().meta().namespace());
            sourceDepartures.end(draft, live(draft, shown).stream().toList(), pod -> shown.end());
        }
        return result;
    }

    /** The connector takes over where an import loop has left off. */
    private static boolean isTakenOver(Draft draft, Pod stored, PodObject shown) {
        return draft.caller().name().equals(Hold.CLUSTER) && stored.mirrored() && !isReplaced(stored, shown);
    }

    private static boolean isReplaced(Pod stored, PodObject shown) {
        String node = stored.status().nodeName();
        return (!shown.uid().isEmpty() && !shown.uid().equals(stored.uid()))
                || (node != null && !node.equals(shown.request().nodeName()));
    }

    private Written.Result copy(Draft draft, @Nullable Pod stored, PodRequest request) {
        if (stored == null) {
            // Its copy has ended although it still runs, as after a dump that was cut short.
            draft.pods()
                    .withUid(request.meta().uid())
                    .filter(ended -> ended.ref().equals(request.meta().ref()) && !ended.live())
                    .ifPresent(ended -> pods.delete(draft, ended));
            return pods.create(draft, request, false).result();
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
            draft.caller().requireWorkloadWriter(stored.namespace());
            return draft.attempt(draft.caller(), same -> {
                departures.delete(draft, stored);
                pods.create(draft, request, false);
                return Written.Result.updated;
            });
        }
    }

    /** A dump's pod runs, even on a device that is shared or that no node lists. */
    private static Written.Result withoutUnusableDevices(
            Draft draft,
            PodObject pod,
            PodRequest request,
            Consumer<Warning> warnings,
            Function<PodRequest, Written.Result> write) {
        if (pod.state() == PodObject.State.WRITTEN
                || request.spec().deviceClaims().isEmpty()) {
            return write.apply(request);
        }
        try {
            return draft.attempt(draft.caller(), same -> write.apply(request));
        } catch (ProblemException refused) {
            warnings.accept(new Warning(
                    Warning.Code.NotEvaluated,
                    "it holds no device, so no device taint evicts it: " + refused.detail()));
            return write.apply(new PodRequest(
                    request.meta(),
                    request.spec().with(spec -> spec.deviceClaims = List.of()),
                    request.nodeName(),
                    List.of(),
                    request.ready()));
        }
    }

    private static PodRequest request(Draft draft, PodObject pod, boolean mirrored) {
        Pod stored = live(draft, pod).orElse(null);
        PodRequest request = pod.state() == PodObject.State.WRITTEN
                ? pod.request()
                : MissingClasses.dropped(draft.fleet(), pod.request());
        Meta meta = LastApplied.kept(request.meta(), stored);
        if (stored == null || mirrored) {
            meta = meta.withImports(List.of(Import.of(draft.caller().name(), true, mirrored)));
        }
        return new PodRequest(
                mirrored ? meta.withUid(pod.uid()) : meta,
                mirrored ? request.spec().with(spec -> spec.mirrored = true) : request.spec(),
                request.nodeName(),
                request.devices(),
                request.ready());
    }

    private static Optional<Pod> live(Draft draft, PodObject pod) {
        return draft.pods().named(pod.request().meta().ref()).filter(Pod::live);
    }
}
