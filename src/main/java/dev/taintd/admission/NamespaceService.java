package dev.taintd.admission;

import dev.taintd.access.Caller;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.model.Written;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.web.crud.ResourceService;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.TaintInput;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
public class NamespaceService extends ResourceService<Namespace> {

    NamespaceService(Store store) {
        super(Namespace.KIND, store);
    }

    @Override
    public Namespace read(Input in, Ref path) {
        Namespace namespace = new Namespace(
                MetaInput.meta(in, path),
                TaintInput.NODE.tolerations(in.get("defaultTolerations")),
                TaintInput.NODE.tolerations(in.get("allowedTolerations")),
                in.get("maxPriority").integer(Integer.MIN_VALUE, Integer.MAX_VALUE));
        if (Syntax.NAME.accepts(namespace.name())) {
            in.get("name").text(Syntax.NAMESPACE);
        }
        in.rejectOthers(MetaInput.READ_ONLY);
        return namespace;
    }

    /** A Kubernetes Namespace has no field for maxPriority, so the stored one stays. */
    public Written<Namespace> putKeepingMaxPriority(Draft draft, Namespace wanted) {
        Integer kept =
                find(draft.fleet(), wanted.ref()).map(Namespace::maxPriority).orElse(null);
        return put(draft, new Namespace(wanted.meta(), wanted.defaultTolerations(), wanted.allowedTolerations(), kept));
    }

    @Override
    public void requireWriter(Caller caller, Ref ref) {
        super.requireWriter(caller, ref);
        caller.requireReader(ref.name());
    }

    @Override
    protected void requireAllowed(Caller caller, @Nullable Namespace before, @Nullable Namespace after) {
        if (!Objects.equals(before == null ? null : before.maxPriority(), after == null ? null : after.maxPriority())) {
            caller.requireAllNamespaces("change a namespace's maxPriority");
        }
    }
}
