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
import dev.taintd.model.Taint;
import dev.taintd.model.Times;
import dev.taintd.model.Toleration;
import dev.taintd.rules.Matching;
import dev.taintd.store.draft.Draft;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** The pods that stand between a node and Drained. */
final class Leavers {

    private Leavers() {}

    /** Those that are stopping, and the bound ones that do not tolerate the drain's taint for ever. */
    static List<Pod> on(Draft draft, Node node, DrainSpec spec) {
        if (draft.fleet()
                .host(node.name())
                .filter(host -> host.usage().pods() > 0)
                .isEmpty()) {
            return List.of();
        }
        if (draft.isPreview()) {
            draft.pods().fetchOutlines(List.of(node.name()));
        }
        Taint own = Taint.of(spec.key(), Effect.NoExecute);
        Taint taint = HeldTaint.find(node.taints(), own).map(HeldTaint::taint).orElse(own);
        return draft.pods().onNode(node.name()).stream()
                .filter(pod -> {
                    Toleration toleration = Matching.first(pod.spec().tolerations(), taint);
                    return !pod.bound() || toleration == null || toleration.tolerationSeconds() != null;
                })
                .toList();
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
        return reader.readsFleet() && reader.sees(pod.namespace());
    }
}
