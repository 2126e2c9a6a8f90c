package dev.taintd.drain;

import dev.taintd.web.crud.ResourceController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/drains")
class DrainController extends ResourceController<Drain> {

    DrainController(DrainService drains) {
        super(drains);
    }
}
