package dev.taintd.drain;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Impact;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.Omits;
import dev.taintd.model.ShowsImpact;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.Kind;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(description = "Takes a set of nodes through maintenance, a few at a time.")
@Omits({"namespace", "members"})
public record Drain(
        @JsonUnwrapped Meta meta,
        @JsonUnwrapped DrainSpec spec,
        @JsonUnwrapped DrainStatus status,

        @Schema(description = Impact.ONLY_IN_ANSWERS, accessMode = Schema.AccessMode.READ_ONLY) @Nullable
        Impact impact)
        implements ShowsImpact<Drain> {

    public static final Kind<Drain> KIND = Kind.of("Drain", Drain.class);

    /** Those whose round is not over. */
    public static List<Drain> unfinished(Fleet fleet) {
        return fleet.index(
                KIND, all -> all.stream().filter(drain -> !drain.finished()).toList());
    }

    @Override
    public Drain withMeta(Meta newMeta) {
        return new Drain(newMeta, spec, status, impact);
    }

    @Override
    public Drain withImpact(@Nullable Impact newImpact) {
        return new Drain(meta, spec, status, newImpact);
    }

    Drain withStatus(DrainStatus newStatus) {
        return new Drain(meta, spec, newStatus, impact);
    }

    boolean finished() {
        return status.finishedAt() != null;
    }

    boolean lists(String node) {
        return Collections.binarySearch(status.members(), node) >= 0;
    }

    /** Null for a node that is not in this round, such as one that took a deleted member's name. */
    @Nullable
    DrainPart partOf(Node node) {
        for (DrainPart part : node.drains()) {
            if (part.round() == status.round()) {
                return part;
            }
            if (part.state() == DrainPart.State.Failed && part.drain().equals(name()) && lists(node.name())) {
                // A node that failed in an earlier round stays Failed until somebody completes it.
                return part.inRound(status.round());
            }
        }
        Instant registered = node.meta().createdAt();
        return !finished() && registered != null && !registered.isAfter(status.startedAt()) && lists(node.name())
                ? DrainPart.waiting(name(), status.round(), status.startedAt())
                : null;
    }

    /** The nodes that its selector picks now, and those that are still Failed. */
    Drain inNextRound(Draft draft) {
        Stream<String> failed = new Progress(this, draft.fleet())
                .in(DrainPart.State.Failed).stream().map(member -> member.host().name());
        return withStatus(DrainStatus.newRound(
                draft,
                Stream.concat(spec.select(draft.fleet()).stream(), failed)
                        .distinct()
                        .sorted()
                        .toList(),
                status.limitedTo()));
    }

    long maxUnavailable() {
        return spec.maxUnavailable().of(status.members().size());
    }

    /** Whether its author's token would let it change this node as it is labelled now. */
    boolean mayChange(Node node) {
        return status.limitedTo() == null
                || status.limitedTo().matches(node.meta().labels());
    }

    /** When a finished drain begins again; null for never. */
    @Nullable
    Instant nextRound() {
        return status.finishedAt() == null || !spec.repeat() || spec.paused()
                ? null
                : spec.nextOpening(status.finishedAt());
    }
}
