package dev.taintd.admission;

import dev.taintd.web.crud.ResourceController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/priority-classes")
class PriorityClassController extends ResourceController<PriorityClass> {

    PriorityClassController(PriorityClassService classes) {
        super(classes);
    }
}
