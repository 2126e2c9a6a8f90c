package dev.taintd.drain;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.Omits;
import dev.taintd.model.Resource;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.Kind;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "Takes a set of nodes through maintenance, a few at a time.")
@Omits({"namespace", "members"})
public record Drain(
        @JsonUnwrapped Meta meta,
        @JsonUnwrapped DrainSpec spec,
        @JsonUnwrapped DrainStatus status) implements Resource<Drain> {

    public static final Kind<Drain> KIND = Kind.of("Drain", Drain.class);

    /** Those whose round is not over. */
    public static List<Drain> unfinished(Fleet fleet) {
        return fleet.index(
                KIND, all -> all.stream().filter(drain -> !drain.finished()).toList());
    }

    @Override
    public Drain withMeta(Meta newMeta) {
        return new Drain(newMeta, spec, status);
    }

    Drain withStatus(DrainStatus newStatus) {
        return new Drain(meta, spec, newStatus);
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
        }
        Instant registered = node.meta().createdAt();
        return !finished() && registered != null && !registered.isAfter(status.startedAt()) && lists(node.name())
                ? new DrainPart(name(), DrainPart.State.Waiting, null, status.startedAt(), null, status.round())
                : null;
    }

    /** When a finished drain begins again; null for never. */
    @Nullable
    Instant nextRound() {
        return status.finishedAt() == null || !spec.repeat() || spec.paused()
                ? null
                : spec.nextOpening(status.finishedAt());
    }
}
