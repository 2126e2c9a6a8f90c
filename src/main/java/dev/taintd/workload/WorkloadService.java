package dev.taintd.workload;

import static java.util.Objects.requireNonNull;

import dev.taintd.admission.Admission;
import dev.taintd.model.Resource;
import dev.taintd.owner.PodOwner;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Kind;
import dev.taintd.web.crud.ResourceService;
import org.jspecify.annotations.Nullable;

/** What writing a daemon set and a job have in common. */
abstract class WorkloadService<T extends Resource<T> & PodOwner> extends ResourceService<T> {

    private final Admission admission;
    private final OwnedPods pods;

    WorkloadService(Kind<T> kind, Store store, Admission admission, OwnedPods pods) {
        super(kind, store);
        this.admission = admission;
        this.pods = pods;
    }

    /** A template whose pods admission would refuse is refused now, while somebody is there to be told. */
    @Override
    protected T admit(Draft draft, @Nullable T stored, T wanted) {
        if (stored == null || !stored.template().equals(wanted.template())) {
            try {
                admission.admit(
                        draft.fleet(),
                        draft.caller(),
                        requireNonNull(wanted.ref().namespace()),
                        wanted.specFor("any"));
            } catch (ProblemException refused) {
                throw refused.under("/template");
            }
        }
        return wanted;
    }

    @Override
    protected void afterDelete(Draft draft, T deleted) {
        pods.dismissAll(draft, deleted);
    }
}
