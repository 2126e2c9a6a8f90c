package dev.taintd.admission;

import dev.taintd.resource.ResourceController;
import dev.taintd.store.Store;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/runtime-classes")
@Tag(name = "Runtime classes")
class RuntimeClassController extends ResourceController<RuntimeClass> {

    RuntimeClassController(Store store, RuntimeClasses classes) {
        super(store, classes);
    }
}
