package dev.taintd.owner;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.READ_ONLY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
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
 */
public record Job(
        @JsonUnwrapped Meta meta,

        @Schema(description = "It can change only while the job is suspended and has never started.")
        PodTemplate template,

        @Schema(description = "By default 1.") int parallelism,
        boolean suspend,

        @Schema(description = "OnFailure replaces a pod that fails, after a back-off. By default Never.")
        RestartPolicy restartPolicy,

        @Schema(accessMode = READ_ONLY) @Nullable Instant startedAt,

        @Schema(description = "Its pods that finished with the `exitCode` 0, or without one.", accessMode = READ_ONLY)
        int succeeded,

        @Schema(description = "Those that finished with another.", accessMode = READ_ONLY)
        int failed,

        @Schema(description = "How many of the failed ones are replaced.", accessMode = READ_ONLY)
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        int retried)
        implements Resource<Job>, PodOwner {

    public enum RestartPolicy {
        Never,
        OnFailure
    }

    public static final Kind<Job> KIND = Kind.of("Job", Job.class);
    public static final int MAX_PODS = 100_000;

    public Job {
        restartPolicy = requireNonNullElse(restartPolicy, RestartPolicy.Never);
    }

    /** One that has not started. */
    public Job(Meta meta, PodTemplate template, int parallelism, boolean suspend, RestartPolicy restartPolicy) {
        this(meta, template, parallelism, suspend, restartPolicy, null, 0, 0, 0);
    }

    @Override
    public Job withMeta(Meta newMeta) {
        return new Job(newMeta, template, parallelism, suspend, restartPolicy, startedAt, succeeded, failed, retried);
    }

    /** With what the stored job has done so far. It starts now unless it has, or is suspended. */
    public Job continuing(Job stored, Instant now) {
        return new Job(
                meta,
                template,
                parallelism,
                suspend,
                restartPolicy,
                stored.startedAt == null && !suspend ? now : stored.startedAt,
                stored.succeeded,
                stored.failed,
                stored.retried);
    }

    Job afterFinish(@Nullable Integer exitCode) {
        int failures = exitCode == null || exitCode == 0 ? 0 : 1;
        return new Job(
                meta,
                template,
                parallelism,
                suspend,
                restartPolicy,
                startedAt,
                succeeded + 1 - failures,
                failed + failures,
                retried + (restartPolicy == RestartPolicy.OnFailure ? failures : 0));
    }

    @Override
    public Owner owner() {
        return new Owner(Owner.Kind.Job, name());
    }

    @Override
    public int replicas(Fleet fleet, Supplier<Judge> admitted) {
        return suspend ? 0 : Math.max(0, parallelism - succeeded - failed + retried);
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
