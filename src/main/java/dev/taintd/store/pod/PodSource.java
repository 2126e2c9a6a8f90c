package dev.taintd.store.pod;

import dev.taintd.model.Ref;
import java.util.List;
import java.util.function.Consumer;

/** Where a draft finds the pods that were stored before it. Each call is one query, whatever the number of keys. */
public interface PodSource {

    /** For a draft that has no database behind it. */
    PodSource NONE = new PodSource() {
        @Override
        public void find(Key key, List<Ref> values, Consumer<StoredPod> found) {}

        @Override
        public void findClasses(PodFilter filter, Consumer<PodClass> found) {}
    };

    enum Key {
        UID,
        /** The newest pod of each name. */
        NAME,
        /** The pods that take up room on each node. */
        NODE,

        /** The bound and the pending members of each group. */
        GROUP
    }

    void find(Key key, List<Ref> values, Consumer<StoredPod> found);

    void findClasses(PodFilter filter, Consumer<PodClass> found);
}
