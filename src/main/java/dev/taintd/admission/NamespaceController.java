package dev.taintd.admission;

import dev.taintd.resource.ResourceController;
import dev.taintd.store.Store;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/namespaces")
class NamespaceController extends ResourceController<Namespace> {

    NamespaceController(Store store, Namespaces namespaces) {
        super(store, namespaces);
    }
}
