package dev.taintd.admission;

import dev.taintd.resource.ResourceController;
import dev.taintd.store.Store;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/priority-classes")
@Tag(name = "Priority classes")
class PriorityClassController extends ResourceController<PriorityClass> {

    PriorityClassController(Store store, PriorityClasses classes) {
        super(store, classes);
    }
}
