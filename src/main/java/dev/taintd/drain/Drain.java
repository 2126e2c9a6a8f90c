package dev.taintd.drain;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Impact;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.Omits;
import dev.taintd.model.Ref;
import dev.taintd.model.ShowsImpact;
import dev.taintd.problem.ProblemException;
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
        @JsonUnwrapped DrainOutlook outlook,

        @Schema(description = Impact.ONLY_IN_ANSWERS, accessMode = Schema.AccessMode.READ_ONLY) @Nullable
        Impact impact)
        implements ShowsImpact<Drain> {

    public static final Kind<Drain> KIND = Kind.of("Drain", Drain.class);

    /** Those whose round is not over. */
    public static List<Drain> unfinished(Fleet fleet) {
        return fleet.index(
                KIND, all -> all.stream().filter(drain -> !drain.finished()).toList());
    }

    static Drain require(Fleet fleet, Ref ref) {
        return fleet.find(KIND, ref).orElseThrow(() -> ProblemException.notFound(KIND.name(), ref));
    }

    @Override
    public Drain withMeta(Meta newMeta) {
        return new Drain(newMeta, spec, status, outlook, impact);
    }

    @Override
    public Drain withImpact(@Nullable Impact newImpact) {
        return new Drain(meta, spec, status, outlook, newImpact);
    }

    Drain withStatus(DrainStatus newStatus) {
        return new Drain(meta, spec, newStatus, outlook, impact);
    }

    /** As an answer has it. */
    Drain showing(DrainOutlook shown, Instant now) {
        return new Drain(meta, spec, status.shown(now), shown, impact);
    }

    /** Whether it has a trigger, and so has no fixed nodes and no end. */
    boolean stands() {
        return spec.trigger() != null;
    }

    /** For a drain that stands: whether the node would join on a trigger's hold. */
    boolean watches(Node node) {
        return spec.labelSelector() == null
                ? lists(node.name())
                : spec.labelSelector().matches(node.meta().labels());
    }

    /** In name order, the nodes that are or were in this round. */
    List<String> members(Fleet fleet) {
        return stands()
                ? fleet.nodes()
                        .filter(node -> partOf(node) != null)
                        .map(Node::name)
                        .toList()
                : status.members();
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
        return !finished()
                        && !stands()
                        && registered != null
                        && !registered.isAfter(status.startedAt())
                        && lists(node.name())
                ? DrainPart.waiting(name(), status.round(), status.startedAt(), null)
                : null;
    }

    /** The nodes that its selector picks now, and those that are still Failed. */
    Drain inNextRound(Draft draft) {
        Stream<String> failed = new Progress(this, draft.fleet())
                .in(DrainPart.State.Failed).stream().map(member -> member.host().name());
        return withStatus(status.newRound(
                draft,
                Stream.concat(spec.select(draft.fleet()).stream(), failed)
                        .distinct()
                        .sorted()
                        .toList()));
    }

    /** Whether it may take this node as it is labelled now, by its author's token and by a standing drain's selector. */
    boolean mayChange(Node node) {
        return (status.limitedTo() == null
                        || status.limitedTo().matches(node.meta().labels()))
                && (!stands() || watches(node));
    }

    /** When a finished drain begins again; null for never. */
    @Nullable
    Instant nextRound() {
        return status.finishedAt() == null || !spec.repeat() || spec.paused()
                ? null
                : spec.nextOpening(status.finishedAt());
    }
}
