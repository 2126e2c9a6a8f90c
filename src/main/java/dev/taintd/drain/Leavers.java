package dev.taintd.drain;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.eviction.Brakes;
import dev.taintd.model.Effect;
import dev.taintd.model.HeldBack;
import dev.taintd.model.HeldBy;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Node;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.model.Taint;
import dev.taintd.model.Times;
import dev.taintd.rules.Countdowns;
import dev.taintd.store.draft.Draft;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The pods that stand between a node and Drained. */
final class Leavers {

    private Leavers() {}

    /** Those that are stopping, and the bound ones that must leave. */
    static List<Pod> on(Draft draft, Node node, DrainSpec spec) {
        Taint taint = taintOf(node, spec);
        return podsOn(draft, node)
                .filter(pod -> !pod.bound() || Countdowns.mustLeaveDrain(pod.spec(), taint))
                .toList();
    }

    /** The daemons, and the pods that tolerate the drain for ever, as far as the reader may see them. */
    static List<Ref> staying(Draft draft, Node node, DrainSpec spec) {
        Taint taint = taintOf(node, spec);
        return podsOn(draft, node)
                .filter(pod ->
                        pod.bound() && !Countdowns.mustLeaveDrain(pod.spec(), taint) && isVisible(pod, draft.caller()))
                .map(Pod::ref)
                .toList();
    }

    private static Stream<Pod> podsOn(Draft draft, Node node) {
        if (draft.fleet()
                .host(node.name())
                .filter(host -> host.usage().pods() > 0)
                .isEmpty()) {
            return Stream.empty();
        }
        return draft.pods().outlinesOn(List.of(node.name())).stream();
    }

    /** Another holder may have given the taint a value. */
    private static Taint taintOf(Node node, DrainSpec spec) {
        Taint own = Taint.of(spec.key(), Effect.NoExecute);
        return HeldTaint.find(node.taints(), own).map(HeldTaint::taint).orElse(own);
    }

    /** What a Draining node waits for. */
    static WaitingFor describe(List<Pod> left, Brakes brakes, Caller reader) {
        for (Pod pod : left) {
            HeldBack held = brakes.holding(pod);
            if (held != null) {
                return held.by() == HeldBy.Budget
                        ? new WaitingFor(
                                WaitingFor.Reason.Budget,
                                name(pod, reader) + " is held by " + (isVisible(pod, reader) ? held : "a budget"))
                        : new WaitingFor(WaitingFor.Reason.Pods, name(pod, reader) + " is held by " + held);
            }
        }
        Function<Pod, Instant> goneBy = pod -> requireNonNullElse(
                pod.status().stopBy(), requireNonNullElse(pod.status().evictAt(), Times.LAST));
        return new WaitingFor(
                WaitingFor.Reason.Pods,
                left.stream()
                        .max(Comparator.comparing(goneBy))
                        .map(last -> "%d to go; the last is %s, which %s %s"
                                .formatted(
                                        left.size(),
                                        name(last, reader),
                                        last.bound() ? "has notice until" : "may take to stop until",
                                        goneBy.apply(last).truncatedTo(ChronoUnit.SECONDS)))
                        .orElse("the last pod has just gone"));
    }

    static String name(Pod pod, Caller reader) {
        return isVisible(pod, reader) ? "pod " + pod.ref() : "a pod";
    }

    static boolean isVisible(Pod pod, Caller reader) {
        return reader.readsPodsIn(pod.namespace());
    }
}
