package dev.taintd.admission;

import dev.taintd.web.crud.ResourceController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/namespaces")
class NamespaceController extends ResourceController<Namespace> {

    NamespaceController(NamespaceService namespaces) {
        super(namespaces);
    }
}
