package dev.taintd.owner;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.READ_ONLY;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Meta;
import dev.taintd.model.Owner;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodTemplate;
import dev.taintd.model.Resource;
import dev.taintd.rules.Judge;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.Kind;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps {@code parallelism} pods until each has finished.
 *
 * @param startedAt when it was first not suspended
 * @param succeeded how many of its pods have finished
 */
public record Job(
        @JsonUnwrapped Meta meta,

        @Schema(description = "It can change only while the job is suspended and has never started.")
        PodTemplate template,

        @Schema(description = "By default 1.") int parallelism,
        boolean suspend,
        @Schema(accessMode = READ_ONLY) @Nullable Instant startedAt,
        @Schema(accessMode = READ_ONLY) int succeeded)
        implements Resource<Job>, PodOwner {

    public static final Kind<Job> KIND = Kind.of("Job", Job.class);
    public static final int MAX_PODS = 100_000;

    @Override
    public Job withMeta(Meta newMeta) {
        return new Job(newMeta, template, parallelism, suspend, startedAt, succeeded);
    }

    public Job withProgress(@Nullable Instant newStartedAt, int newSucceeded) {
        return new Job(meta, template, parallelism, suspend, newStartedAt, newSucceeded);
    }

    @Override
    public Owner owner() {
        return new Owner(Owner.Kind.Job, name());
    }

    @Override
    public int replicas(Fleet fleet, Supplier<Judge> admitted) {
        return suspend ? 0 : Math.max(0, parallelism - succeeded);
    }

    /** Slots are seats with numbers. A vacated one is used before a new one, so that its back-off applies. */
    @Override
    public List<String> slots(Fleet fleet, Supplier<Judge> admitted, Set<String> filled, Set<String> vacated) {
        Stream<String> seats = IntStream.range(0, parallelism).mapToObj(Integer::toString);
        return Stream.of(filled.stream(), vacated.stream(), seats)
                .flatMap(slots -> slots)
                .distinct()
                .limit(replicas(fleet, admitted))
                .toList();
    }

    @Override
    public PodSpec specFor(String slot) {
        return template.spec();
    }

    @Override
    public PodSpec spec() {
        return template.spec();
    }

    @Override
    public boolean wantsSameAs(PodOwner other) {
        return other instanceof Job job
                && meta.uid().equals(job.meta.uid())
                && template.equals(job.template)
                && parallelism == job.parallelism
                && suspend == job.suspend;
    }
}
