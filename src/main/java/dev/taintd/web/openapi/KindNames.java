package dev.taintd.web.openapi;

import dev.taintd.web.crud.ResourceRoutes;
import io.swagger.v3.oas.models.Operation;
import java.util.List;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;

/** Puts each kind's name into the words of the handlers that all kinds share. */
@Component
class KindNames implements OperationCustomizer {
    private final List<ResourceRoutes<?>> controllers;

    KindNames(List<ResourceRoutes<?>> controllers) {
        this.controllers = controllers;
    }

    static String plural(String name) {
        return name + (name.endsWith("s") ? "es" : "s");
    }

    @Override
    public Operation customize(Operation operation, HandlerMethod handler) {
        controllers.stream()
                .filter(handler.getBeanType()::isInstance)
                .map(ResourceRoutes::kind)
                .forEach(kind -> {
                    String noun = kind.slug().replace('-', ' ');
                    operation
                            .operationId(operation
                                    .getOperationId()
                                    .replace("{Kinds}", plural(kind.name()))
                                    .replace("{Kind}", kind.name()))
                            .summary(operation
                                    .getSummary()
                                    .replace("{kinds}", plural(noun))
                                    .replace("{kind}", noun));
                });
        return operation;
    }
}
