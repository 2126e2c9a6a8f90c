package dev.taintd.admission;

import dev.taintd.resource.ResourceController;
import dev.taintd.store.Store;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/priority-classes")
class PriorityClassController extends ResourceController<PriorityClass> {

    PriorityClassController(Store store, PriorityClasses classes) {
        super(store, classes);
    }
}
