package dev.taintd.admission;

import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.store.fleet.Kind;
import dev.taintd.web.crud.ResourceService;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.TaintInput;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Service;

@Service
public class NamespaceService extends ResourceService<Namespace> {

    NamespaceService() {
        super(Namespace.KIND);
    }

    @Bean
    static Kind<Namespace> namespaceKind() {
        return Namespace.KIND;
    }

    @Override
    public Namespace read(Input in, Ref path) {
        Namespace namespace = new Namespace(
                MetaInput.meta(in, path),
                TaintInput.NODE.tolerations(in.get("defaultTolerations")),
                TaintInput.NODE.tolerations(in.get("allowedTolerations")));
        if (Syntax.NAME.accepts(namespace.name())) {
            in.get("name").text(Syntax.NAMESPACE);
        }
        in.rejectOthers(MetaInput.READ_ONLY);
        return namespace;
    }
}
