package dev.taintd.admission;

import dev.taintd.store.Store;
import dev.taintd.web.crud.ResourceController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/namespaces")
class NamespaceController extends ResourceController<Namespace> {

    NamespaceController(Store store, NamespaceService namespaces) {
        super(store, namespaces);
    }
}
