package dev.taintd.admission;

import dev.taintd.web.crud.ResourceController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/runtime-classes")
class RuntimeClassController extends ResourceController<RuntimeClass> {

    RuntimeClassController(RuntimeClassService classes) {
        super(classes);
    }
}
