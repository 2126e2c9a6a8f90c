package dev.taintd.node;

import dev.taintd.access.Caller;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Release;
import dev.taintd.model.Taint;
import dev.taintd.problem.ProblemType;
import dev.taintd.rules.Holds;
import dev.taintd.store.draft.Draft;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** Adds and releases holds on one node or its devices in a caller's name, as far as the caller may. */
record TaintEditor(Caller caller, String node, Instant now) {

    static TaintEditor of(Draft draft, String node) {
        return new TaintEditor(draft.caller(), node, draft.now());
    }

    List<HeldTaint> add(List<HeldTaint> taints, HoldRequest request) {
        caller.requireTainter(node, request.taint().key());
        return Holds.add(taints, request, caller.holder(request.holder()), now);
    }

    /** Adds a hold even if its holder had it with another value. A value that others share stays as it is. */
    List<HeldTaint> restore(List<HeldTaint> taints, HoldRequest request) {
        HeldTaint held = HeldTaint.find(taints, request.taint()).orElse(null);
        if (held == null
                || held.holdOf(caller.holder(request.holder()))
                        .filter(own -> !own.value().equals(request.taint().value()))
                        .isEmpty()) {
            return add(taints, request);
        }
        return mayChange(held) ? add(taints, request.overwriting()) : taints;
    }

    boolean mayChange(HeldTaint held) {
        return caller.isOperator() || held.holders().equals(List.of(caller.name()));
    }

    /** An entry that only repeats a stored taint adds no hold. */
    List<HeldTaint> addAll(List<HeldTaint> taints, List<HoldRequest> listed) {
        List<HeldTaint> result = taints;
        for (HoldRequest request : listed) {
            if (!isEcho(taints, request)) {
                result = add(result, request);
            }
        }
        return result;
    }

    /** Makes the caller's own holds match a whole list. What others hold stays, listed or not. */
    List<HeldTaint> replace(List<HeldTaint> taints, List<HoldRequest> listed) {
        List<HeldTaint> result = addAll(taints, listed);
        for (HeldTaint held : taints) {
            if (isLeftOut(held, listed)) {
                result = releaseOwn(result, held.taint());
            }
        }
        return result;
    }

    List<HeldTaint> releaseOwn(List<HeldTaint> taints, Taint taint) {
        return Holds.release(taints, taint::hasIdentityOf, hold -> hold.holder().equals(caller.name()), now);
    }

    /** Refuses rather than leave a caller who named no holder believing that the taint is gone. */
    List<HeldTaint> release(List<HeldTaint> taints, Release release) {
        caller.requireTainter(node, release.key());
        if (release.force()) {
            caller.requireOperator("release others' holds by force");
        }
        String holder = caller.holder(release.holder());
        Predicate<Hold> released = release.force()
                ? hold -> !hold.derived()
                : hold -> hold.holder().equals(holder);
        List<Hold> holds = taints.stream()
                .filter(held -> release.covers(held.taint()))
                .flatMap(held -> held.holds().stream())
                .toList();
        if (!holds.isEmpty() && holds.stream().noneMatch(released) && (release.force() || release.holder() == null)) {
            List<String> holders = holds.stream().map(Hold::holder).distinct().toList();
            String advice = holds.stream().allMatch(Hold::derived)
                    ? "it goes only with its " + (holds.get(0).belongsToRule() ? "rule" : "drain")
                    : "name the holder, or use force";
            throw ProblemType.CONFLICT
                    .because("%s on %s is held by %s: %s"
                            .formatted(release.key(), node, String.join(", ", holders), advice))
                    .with("holders", holders);
        }
        return Holds.release(taints, release::covers, released, now);
    }

    /** Whether a whole list says anything other than what is stored. */
    static boolean differs(List<HeldTaint> taints, List<HoldRequest> listed) {
        return listed.stream().anyMatch(request -> !isEcho(taints, request))
                || taints.stream().anyMatch(held -> isLeftOut(held, listed));
    }

    private static boolean isEcho(List<HeldTaint> taints, HoldRequest request) {
        return HeldTaint.find(taints, request.taint()).filter(request::echoes).isPresent();
    }

    private static boolean isLeftOut(HeldTaint held, List<HoldRequest> listed) {
        return listed.stream().noneMatch(request -> request.taint().hasIdentityOf(held.taint()));
    }
}
