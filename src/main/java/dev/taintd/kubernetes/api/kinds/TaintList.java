package dev.taintd.kubernetes.api.kinds;

import dev.taintd.access.Caller;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.HoldTerms;
import dev.taintd.model.Node;
import dev.taintd.model.Taint;
import dev.taintd.model.WellKnown;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a whole list of taints means for a node's holds. kubectl sends the list as it read it a moment ago, with its
 * own change and no version, so entries are compared by key and effect.
 *
 * @param stored the node with all its taints, windows that have not started included
 */
record TaintList(Node stored, Caller caller, Instant now) {

    /** Marks the holds that were made from a list. */
    static final String REASON = "Set through the Kubernetes API";

    /** @param stamped whether a patch without a version brought it with timeAdded, and so may echo a stale reading */
    record Entry(Taint taint, boolean stamped) {}

    /** Whether the taint came through this door, and so shows no timeAdded. */
    static boolean wasListed(HeldTaint held) {
        return REASON.equals(held.holds().get(0).terms().reason());
    }

    /** The stored taints with the values that the list gives them. Their holds and their clocks stay. */
    List<HeldTaint> revalued(List<Entry> entries) {
        return stored.taints().stream()
                .map(held -> listed(entries, held.taint())
                        .map(Entry::taint)
                        .filter(taint -> held.inForceAt(now) && !taint.equals(held.taint()))
                        .map(taint -> revalue(held, taint))
                        .orElse(held))
                .toList();
    }

    /** The list for the core, to which a bare entry means "as it is" and a missing one "release my hold". */
    List<HoldRequest> requests(List<Entry> entries, boolean unschedulable, Set<Taint> askedFor) {
        List<HoldRequest> requests = new ArrayList<>();
        for (Entry entry : withCordon(entries, unschedulable)) {
            boolean fromList = listed(entries, entry.taint()).isPresent();
            requests.add(
                    inForce(entry.taint())
                                    .filter(held -> held.holdOf(caller.name()).isPresent()
                                            || !askedFor.contains(held.taint().withValue("")))
                                    .isPresent()
                            ? HoldRequest.of(entry.taint())
                            : hold(
                                    entry,
                                    fromList
                                            && !(askedFor.contains(WellKnown.CORDON)
                                                    && entry.taint().hasIdentityOf(WellKnown.CORDON))));
        }
        for (HeldTaint held : stored.taints()) {
            if (ownsWindow(held)
                    && requests.stream().noneMatch(request -> request.taint().hasIdentityOf(held.taint()))) {
                requests.add(HoldRequest.of(held.taint()));
            }
        }
        return requests;
    }

    /** Names those who keep a taint that the writer wanted gone. */
    List<String> warnings(List<Entry> entries, boolean unschedulable, Node saved) {
        List<Entry> wanted = withCordon(entries, unschedulable);
        List<String> warnings = new ArrayList<>();
        for (HeldTaint held : saved.taints()) {
            if (!held.inForceAt(now) || inForce(held.taint()).isEmpty()) {
                continue;
            }
            if (listed(wanted, held.taint()).isEmpty()) {
                String holders = held.holds().stream()
                        .filter(hold -> hold.startedBy(now))
                        .map(Hold::holder)
                        .collect(Collectors.joining(", "));
                warnings.add(
                        "taint %s stays on node %s: it is held by %s".formatted(held.taint(), saved.name(), holders));
            } else if (listed(entries, held.taint()).isEmpty()) {
                warnings.add("taint %s stays on node %s until it is uncordoned".formatted(held.taint(), saved.name()));
            }
        }
        return warnings;
    }

    /** The flag rules the cordon's taint, except that one which came by a list also goes by one. */
    private List<Entry> withCordon(List<Entry> entries, boolean unschedulable) {
        HeldTaint cordon = inForce(WellKnown.CORDON).orElse(null);
        List<Entry> all = new ArrayList<>(entries);
        if (cordon != null && !unschedulable) {
            all.removeIf(entry -> entry.taint().hasIdentityOf(WellKnown.CORDON));
        } else if (unschedulable
                && listed(entries, WellKnown.CORDON).isEmpty()
                && (cordon == null || !wasListed(cordon))) {
            all.add(new Entry(cordon == null ? WellKnown.CORDON : cordon.taint(), false));
        }
        return all;
    }

    private HoldRequest hold(Entry entry, boolean fromList) {
        Taint taint = entry.taint();
        if (entry.stamped() && inForce(taint).isEmpty()) {
            throw ApiResource.NODES.conflict(
                    stored.name(),
                    "the taint %s was lifted after you read it; try again, or leave out its timeAdded to set it anew"
                            .formatted(taint));
        }
        if (HeldTaint.find(stored.taints(), taint).filter(this::ownsWindow).isPresent()) {
            throw ApiResource.NODES.conflict(
                    stored.name(),
                    "%s holds %s for a window that has not started; move or release it at /v1/nodes/%s/taints"
                            .formatted(caller.name(), taint, stored.name()));
        }
        return new HoldRequest(taint, caller.name(), false, HoldTerms.because(fromList ? REASON : null));
    }

    private HeldTaint revalue(HeldTaint held, Taint taint) {
        caller.requireTainter(stored.name(), taint.key());
        List<Hold> holds =
                held.holds().stream().map(hold -> hold.withValue(taint.value())).toList();
        return new HeldTaint(taint, held.timeAdded(), held.startsAt(), holds);
    }

    private boolean ownsWindow(HeldTaint held) {
        return held.holdOf(caller.name()).filter(hold -> !hold.startedBy(now)).isPresent();
    }

    private Optional<HeldTaint> inForce(Taint identity) {
        return HeldTaint.find(stored.taints(), identity).filter(held -> held.inForceAt(now));
    }

    private static Optional<Entry> listed(List<Entry> entries, Taint identity) {
        return entries.stream()
                .filter(entry -> entry.taint().hasIdentityOf(identity))
                .findFirst();
    }
}
