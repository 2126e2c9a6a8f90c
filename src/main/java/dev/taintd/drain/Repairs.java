package dev.taintd.drain;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.DrainPart;
import dev.taintd.model.Node;
import dev.taintd.model.Repair;
import dev.taintd.model.Verification;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rules by which a node joins a standing drain, and joins it again. */
final class Repairs {

    private Repairs() {}

    /**
     * The node's part after a write. It runs in that very write, so no hold is too brief to be seen.
     *
     * @param stored the node before the write
     */
    static @Nullable DrainPart follow(Drain drain, @Nullable DrainPart part, Node node, Node stored, Instant now) {
        Trigger trigger = requireNonNull(drain.spec().trigger());
        if (part == null || part.state() == DrainPart.State.Done) {
            Repair last = part == null ? null : part.repair();
            return !drain.mayChange(node)
                    ? part
                    : trigger.causeOn(node, stored, last == null ? null : last.coveredUntil(), now)
                            .map(cause -> DrainPart.waiting(
                                    drain.name(), drain.status().round(), now, Repair.of(cause, node, last)))
                            .orElse(part);
        }
        Verification test = part.verification();
        if (part.state() == DrainPart.State.Verifying && test != null && test.relapse() == null) {
            return trigger.causeOn(node, stored, part.since(), now)
                    .map(cause -> part.withVerification(test.withRelapse(cause)))
                    .orElse(part);
        }
        return needsNoReboot(drain.spec(), part, node) && !trigger.isHeldOn(node)
                ? part.skip(now, "it was rebooted before its turn, and its cause has gone")
                : part;
    }

    /** Done, unless a fault has come since the work on the node began. Then it stays closed for another repair. */
    static DrainPart complete(Drain drain, Node node, DrainPart part, @Nullable String reason, Instant now) {
        DrainPart done = part.complete(now, reason);
        Trigger trigger = drain.spec().trigger();
        Repair repair = done.repair();
        if (trigger == null || repair == null || !drain.mayChange(node)) {
            return done;
        }
        return Optional.ofNullable(part.state() == DrainPart.State.Verifying ? part.verification() : null)
                .map(Verification::relapse)
                .or(() -> trigger.causeOn(node, node, repair.coveredUntil(), now))
                .map(cause -> done.relapse(Repair.of(cause, node, repair), now))
                .orElse(done);
    }

    /** Why an emptied node is Failed instead of Drained; null if it is not. */
    static @Nullable String excess(DrainSpec spec, DrainPart part) {
        RepairLimit limit = spec.maxRepairs();
        return limit == null || part.repair() == null || !limit.isExceededBy(part.repair())
                ? null
                : "it has had %d repairs within %d s, which is its maxRepairs"
                        .formatted(limit.count(), limit.withinSeconds());
    }

    /** A reboot is all that the drain would do for it, and it has had one. */
    private static boolean needsNoReboot(DrainSpec spec, DrainPart part, Node node) {
        String joinedIn = part.repair() == null ? null : part.repair().bootId();
        return part.state() == DrainPart.State.Waiting
                && spec.completeOnReboot()
                && spec.verify() == null
                && joinedIn != null
                && !joinedIn.equals(node.bootId());
    }
}
