package dev.taintd.impact;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Caller;
import dev.taintd.cluster.ClusterSettings;
import dev.taintd.model.Constraint;
import dev.taintd.model.Countdown;
import dev.taintd.model.Node;
import dev.taintd.model.Plural;
import dev.taintd.model.Warning;
import dev.taintd.rules.Matching;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.pod.PodClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What a reader of an impact should know about its victims before trusting it. */
final class ImpactWarnings {

    private ImpactWarnings() {}

    /** @param relocated whether the victims were given new nodes */
    static List<Warning> about(List<Victim> victims, boolean relocated, Caller reader) {
        List<Warning> warnings = new ArrayList<>();
        BiFunction<String, Predicate<Victim>, Optional<String>> describe = (what, which) -> {
            List<Victim> found = victims.stream().filter(which).toList();
            return found.isEmpty() ? Optional.empty() : Optional.of(name(found, reader) + ": " + what);
        };
        describe.apply(
                        "the stored pod cannot be read, so it is taken to tolerate nothing",
                        victim -> PodClass.isUnreadable(victim.pod()))
                .ifPresent(detail -> warnings.add(new Warning(Warning.Code.NotEvaluated, detail)));
        for (Constraint constraint : relocated ? List.of(Constraint.values()) : List.<Constraint>of()) {
            describe.apply(
                            "movesTo does not weigh " + constraint,
                            victim -> victim.pod().spec().notEvaluated().contains(constraint))
                    .ifPresent(detail -> warnings.add(new Warning(Warning.Code.NotEvaluated, detail)));
        }
        describe.apply(
                        "the pod tolerates the device's taint, but only its claim's tolerations count",
                        ImpactWarnings::toleratesInTheWrongPlace)
                .ifPresent(detail -> warnings.add(new Warning(Warning.Code.NearMiss, detail)));
        return warnings;
    }

    /**
     * The backlog starts countdowns turn by turn, and a budget's room goes to the pods that it reaches first.
     *
     * @param deferred whether the change leaves its pods to the backlog
     */
    static List<Warning> aboutBudgets(List<Victim> victims, BooleanSupplier deferred) {
        return victims.stream().anyMatch(victim -> victim.fate().budget() != null) && deferred.getAsBoolean()
                ? List.of(
                        new Warning(
                                Warning.Code.NotEvaluated,
                                "a change this large reaches its pods over some seconds, so a budget may hold other pods than those listed as held"))
                : List.of();
    }

    /** Says so where it depends on a cluster, and not on taintd, whether the impact comes true. */
    static List<Warning> aboutMirrors(Footprint footprint, List<Victim> victims, ClusterSettings cluster) {
        Draft draft = footprint.draft();
        Predicate<String> connected =
                name -> draft.fleet().node(name).filter(Node::mirrored).isPresent();
        Map<Boolean, List<Victim>> byConnector = victims.stream()
                .filter(victim -> victim.pod().mirrored() && victim.pod().bound())
                .collect(Collectors.partitioningBy(victim ->
                        connected.test(requireNonNull(victim.pod().status().nodeName()))));
        List<Warning> warnings = new ArrayList<>();
        if (!cluster.acts()
                && (!requireNonNull(byConnector.get(true)).isEmpty()
                        || footprint.nodes().stream().anyMatch(connected))) {
            warnings.add(cluster.notCarriedOut());
        }
        List<Victim> imported = requireNonNull(byConnector.get(false));
        if (!imported.isEmpty()) {
            warnings.add(new Warning(
                    Warning.Code.NotCarriedOut,
                    name(imported, draft.caller())
                            + ": an imported pod stays, held by Source, until its cluster ends it"));
        }
        return warnings;
    }

    /** @param joined by node, the standing drain that it joins */
    static List<Warning> aboutDrains(Map<String, String> joined, long pods) {
        return joined.entrySet().stream()
                .limit(1)
                .map(first -> new Warning(
                        Warning.Code.JoinsDrain,
                        "node %s joins the drain %s%s, which may evict %s not listed here"
                                .formatted(
                                        first.getKey(),
                                        first.getValue(),
                                        joined.size() == 1 ? "" : " with " + (joined.size() - 1) + " more",
                                        Plural.of(pods, "pod"))))
                .toList();
    }

    private static boolean toleratesInTheWrongPlace(Victim victim) {
        Countdown cause = victim.fate().cause();
        return cause != null
                && cause.device() != null
                && cause.toleration() == null
                && !victim.takenAlong()
                && Matching.first(victim.pod().spec().tolerations(), cause.taint()) != null;
    }

    private static String name(List<Victim> victims, Caller reader) {
        return victims.stream()
                        .map(Victim::pod)
                        .filter(pod -> reader.readsPodsIn(pod.namespace()))
                        .findFirst()
                        .map(pod -> "pod " + pod.ref())
                        .orElse("a pod")
                + (victims.size() == 1 ? "" : " and " + (victims.size() - 1) + " more");
    }
}
