package dev.taintd.web.crud;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Meta;
import dev.taintd.model.Ref;
import dev.taintd.model.Resource;
import dev.taintd.model.Written;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.HeapSize;
import dev.taintd.store.fleet.Kind;
import dev.taintd.store.fleet.Kinds;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import dev.taintd.web.input.Input;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The life of one kind of resource. A subclass says how to read it, and adds only what is special about it. */
public abstract class ResourceService<T extends Resource<T>> implements Kinds.Source {
    private static final int MAX_COUNT = 20_000;

    protected final Store store;
    private final Kind<T> kind;

    protected ResourceService(Kind<T> kind, Store store) {
        this.kind = kind;
        this.store = store;
    }

    @Override
    public Kind<T> kind() {
        return kind;
    }

    /** Reads a body in the native shape. */
    public abstract T read(Input in, Ref path);

    /**
     * Checks a write against the stored state, and returns what is to be stored.
     *
     * @param stored null for a new resource
     */
    protected T admit(Draft draft, @Nullable T stored, T wanted) {
        return wanted;
    }

    /**
     * Does what follows from a write, in its transaction, and returns the answer to it.
     *
     * @param before null for a new resource
     */
    protected T afterSave(Draft draft, @Nullable T before, T saved) {
        return saved;
    }

    protected void afterDelete(Draft draft, T deleted) {}

    /** Refuses what the caller's limits forbid for this very resource. Null is one that does not exist. */
    protected void requireAllowed(Caller caller, @Nullable T before, @Nullable T after) {}

    protected int maxCount() {
        return MAX_COUNT;
    }

    /** Only growth is refused, so a catalog that is over its limits can always be cut down. */
    protected void requireRoom(Fleet fleet, boolean created, long bytesBefore) {
        if (created && fleet.count(kind) > maxCount()) {
            throw ProblemType.LIMIT_REACHED.because(
                    "there may be at most %d of the kind %s; delete some".formatted(maxCount(), kind.name()));
        }
        if (fleet.catalogBytes() > Math.max(bytesBefore, HeapSize.MAX_CATALOG_BYTES)) {
            throw ProblemType.LIMIT_REACHED.because(
                    "jobs, rules and the other stored kinds fill their %d MiB of heap; delete some, or give taintd a larger heap"
                            .formatted(HeapSize.MAX_CATALOG_BYTES >> 20));
        }
    }

    /** Adds what is worked out on reading. */
    public List<T> show(List<T> stored) {
        return stored;
    }

    protected void requireWriter(Caller caller, Ref ref) {
        if (ref.namespace() != null) {
            caller.requireWorkloadWriter(ref.namespace());
        } else {
            caller.requireOperator("write a " + kind.name());
        }
    }

    /** @param namespace null for all that the caller sees */
    public Stream<T> list(Fleet fleet, Caller caller, @Nullable String namespace) {
        caller.requireReader(namespace);
        return all(fleet).stream()
                .filter(item -> caller.sees(item.visibleIn())
                        && (namespace == null || namespace.equals(item.meta().namespace())));
    }

    public T get(Fleet fleet, Caller caller, Ref ref) {
        caller.requireReader(ref.namespace());
        T found = find(fleet, ref).orElseThrow(() -> ProblemException.notFound(kind.name(), ref));
        caller.requireReader(found.visibleIn());
        return found;
    }

    protected List<T> all(Fleet fleet) {
        return fleet.all(kind);
    }

    public Optional<T> find(Fleet fleet, Ref ref) {
        return fleet.find(kind, ref);
    }

    Page<T> list(Caller caller, @Nullable String namespace, Paging paging) {
        Store.View view = store.view();
        return paging.of(list(view.fleet(), caller, namespace), view.position()).map(this::show);
    }

    public T get(Caller caller, Ref ref) {
        return show(List.of(get(store.view().fleet(), caller, ref))).get(0);
    }

    protected Written<T> create(Call call, T wanted) {
        return store.write(call, draft -> create(draft, wanted));
    }

    /** @param edit makes the wanted resource from the stored one */
    public T update(Call call, Ref ref, UnaryOperator<T> edit) {
        return store.write(call, draft -> put(draft, edit.apply(current(draft, call, ref))))
                .resource();
    }

    void delete(Call call, Ref ref) {
        store.write(call, draft -> delete(draft, current(draft, call, ref).ref()));
    }

    public Written<T> create(Draft draft, T wanted) {
        requireWriter(draft.caller(), wanted.ref());
        T stored = find(draft.fleet(), wanted.ref()).orElse(null);
        if (stored != null && wanted.meta().repeats(stored.meta())) {
            requireAllowed(draft.caller(), stored, wanted);
            return Written.of(stored, stored);
        }
        if (wanted.meta().requestDigest() != null) {
            draft.fleet().requireUnused(wanted.meta().uid());
        }
        if (stored != null) {
            throw ProblemType.ALREADY_EXISTS.because(kind.name() + " " + wanted.ref() + " already exists");
        }
        return put(draft, wanted);
    }

    /** Creates or replaces. A write that changes nothing makes no version and no event. */
    public Written<T> put(Draft draft, T wanted) {
        requireWriter(draft.caller(), wanted.ref());
        T stored = find(draft.fleet(), wanted.ref()).orElse(null);
        Meta meta = stored == null ? wanted.meta().withOwnUid() : stored.meta().updatedTo(wanted.meta());
        requireAllowed(draft.caller(), stored, wanted);
        T admitted = admit(draft, stored, wanted.withMeta(meta));
        long bytesBefore = draft.fleet().catalogBytes();
        T saved = admitted.equals(stored) ? admitted : draft.save(kind, admitted);
        requireRoom(draft.fleet(), stored == null, bytesBefore);
        return Written.of(stored, afterSave(draft, stored, saved));
    }

    public T delete(Draft draft, Ref ref) {
        requireWriter(draft.caller(), ref);
        T stored = get(draft.fleet(), draft.caller(), ref);
        requireAllowed(draft.caller(), stored, null);
        draft.delete(kind, stored);
        afterDelete(draft, stored);
        return stored;
    }

    /** The stored resource, if the caller may write it and made the call for this version. */
    protected T current(Draft draft, Call call, Ref ref) {
        requireWriter(call.caller(), ref);
        T stored = get(draft.fleet(), call.caller(), ref);
        call.requireCurrent(stored.meta());
        return stored;
    }
}
