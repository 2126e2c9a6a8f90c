package dev.taintd.web.crud;

import dev.taintd.access.Call;
import dev.taintd.access.Guards;
import dev.taintd.model.Impact;
import dev.taintd.model.Node;
import dev.taintd.model.Ref;
import dev.taintd.model.ShowsImpact;
import dev.taintd.model.WithImpact;
import dev.taintd.model.Written;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Kind;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A kind whose writes can evict. They take the guards, and are answered with their impact. */
public abstract class GuardedResourceService<T extends ShowsImpact<T>> extends ResourceService<T> {

    private final WriteGuard guard;

    protected GuardedResourceService(Kind<T> kind, Store store, WriteGuard guard) {
        super(kind, store);
        this.guard = guard;
    }

    /** Whether writing or deleting this resource may change the node's NoExecute taints. */
    protected boolean threatens(T resource, Node node) {
        return false;
    }

    /** Refuses an update that may evict more than its impact can show, if the guards would not allow that. */
    protected void requireWeighable(Draft draft, Guards guards, T stored, T saved) {}

    /** Adds what is worked out for the answer, in the write's own draft, so that a dry run shows the same. */
    protected T answer(Draft draft, T written) {
        return written;
    }

    protected @Nullable Impact shown(WithImpact<?> written) {
        return written.impactIfAny();
    }

    @Override
    protected Written<T> create(Call call, T wanted) {
        WithImpact<Written<T>> outcome = guard.run(call, node -> threatens(wanted, node), draft -> {
            Written<T> created = create(draft, wanted);
            return new Written<>(answer(draft, created.resource()), created.result());
        });
        return new Written<>(
                outcome.result().resource().withImpact(shown(outcome)),
                outcome.result().result());
    }

    @Override
    public T update(Call call, Ref ref, UnaryOperator<T> edit) {
        WithImpact<T> updated = guarded(call, ref, draft -> {
            T stored = current(draft, call, ref);
            T saved = put(draft, edit.apply(stored)).resource();
            requireWeighable(draft, call.guards(), stored, saved);
            return answer(draft, saved);
        });
        return updated.result().withImpact(shown(updated));
    }

    Impact deleteWithImpact(Call call, Ref ref) {
        return guarded(
                        call,
                        ref,
                        draft -> delete(draft, current(draft, call, ref).ref()))
                .impact();
    }

    /** @param ref the stored resource that the command changes */
    protected WithImpact<T> guarded(Call call, Ref ref, Function<Draft, T> command) {
        T known = find(store.cachedFleet(), ref).orElse(null);
        return guard.run(call, node -> known != null && threatens(known, node), command);
    }
}
