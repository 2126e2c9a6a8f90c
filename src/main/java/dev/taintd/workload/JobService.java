package dev.taintd.workload;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.admission.Admission;
import dev.taintd.eviction.Deadlines;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Ref;
import dev.taintd.owner.Job;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.HeapSize;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.PodInput;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
public class JobService extends WorkloadService<Job> {

    private static final long MAX_GROUP_BYTES = 32 << 20;
    private static final List<String> READ_ONLY = MetaInput.readOnly("startedAt", "succeeded", "failed", "retried");

    JobService(Store store, Admission admission, OwnedPods pods) {
        super(Job.KIND, store, admission, pods);
    }

    @Override
    public Job read(Input in, Ref path) {
        Job job = new Job(
                MetaInput.meta(in, path),
                PodInput.template(in.get("template")),
                requireNonNullElse(in.get("parallelism").integer(0, Job.MAX_PODS), 1),
                in.get("suspend").flag(false),
                requireNonNullElse(
                        in.get("restartPolicy").oneOf(List.of(Job.RestartPolicy.values())), Job.RestartPolicy.Never));
        in.rejectOthers(READ_ONLY);
        return job;
    }

    @Override
    protected Job admit(Draft draft, @Nullable Job stored, Job wanted) {
        if (stored != null && !stored.template().equals(wanted.template())) {
            requireRedirection(stored, wanted.template().spec());
        }
        if (wanted.template().spec().group() != null
                && (stored == null || stored.parallelism() < wanted.parallelism())) {
            requireEvictableAtOnce(wanted);
        }
        return super.admit(draft, stored, wanted).continuing(requireNonNullElse(stored, wanted), draft.now());
    }

    /** A group is loaded and evicted in one turn. */
    private static void requireEvictableAtOnce(Job job) {
        long limit = Math.min(
                Deadlines.MAX_GROUP_SIZE,
                MAX_GROUP_BYTES
                        / HeapSize.ofJson(
                                List.of(job.template().labels(), job.template().annotations())));
        if (job.parallelism() > limit) {
            throw ProblemException.invalid(
                    "/parallelism",
                    "a group of pods with these labels and annotations may have at most " + limit + " members");
        }
    }

    /** The stored job decides, so one update may both edit the template and resume. */
    private static void requireRedirection(Job stored, PodSpec wanted) {
        if (stored.startedAt() != null) {
            throw ProblemException.invalid(
                    "/template", "can change only while the job is suspended and has never started");
        }
        PodSpec redirected = stored.template().spec().with(spec -> {
            spec.tolerations = wanted.tolerations();
            spec.nodeSelector = wanted.nodeSelector();
            spec.nodeAffinity = wanted.nodeAffinity();
        });
        if (!redirected.equals(wanted)) {
            throw ProblemException.invalid(
                    "/template", "only its tolerations, nodeSelector, nodeAffinity, labels and annotations can change");
        }
    }
}
