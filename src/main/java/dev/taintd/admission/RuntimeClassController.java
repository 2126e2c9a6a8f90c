package dev.taintd.admission;

import dev.taintd.resource.ResourceController;
import dev.taintd.store.Store;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/runtime-classes")
class RuntimeClassController extends ResourceController<RuntimeClass> {

    RuntimeClassController(Store store, RuntimeClasses classes) {
        super(store, classes);
    }
}
