package dev.taintd.admission;

import dev.taintd.input.Input;
import dev.taintd.input.MetaInput;
import dev.taintd.input.TaintInput;
import dev.taintd.model.Ref;
import dev.taintd.resource.ResourceService;
import dev.taintd.store.Kind;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Service;

@Service
public class RuntimeClasses extends ResourceService<RuntimeClass> {

    RuntimeClasses() {
        super(RuntimeClass.KIND);
    }

    @Bean
    static Kind<RuntimeClass> runtimeClassKind() {
        return RuntimeClass.KIND;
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
