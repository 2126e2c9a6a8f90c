package dev.taintd.admission;

import dev.taintd.model.Ref;
import dev.taintd.store.Store;
import dev.taintd.web.crud.ResourceService;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.TaintInput;
import org.springframework.stereotype.Service;

@Service
public class RuntimeClassService extends ResourceService<RuntimeClass> {

    RuntimeClassService(Store store) {
        super(RuntimeClass.KIND, store);
    }

    @Override
    public RuntimeClass read(Input in, Ref path) {
        RuntimeClass runtimeClass = new RuntimeClass(
                MetaInput.meta(in, path),
                MetaInput.labels(in.get("nodeSelector")),
                TaintInput.NODE.tolerations(in.get("tolerations")),
                MetaInput.quantities(in.get("overhead")));
        in.rejectOthers(MetaInput.READ_ONLY);
        return runtimeClass;
    }
}
