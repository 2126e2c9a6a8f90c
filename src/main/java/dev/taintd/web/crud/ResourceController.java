package dev.taintd.web.crud;

import dev.taintd.access.Call;
import dev.taintd.model.Ref;
import dev.taintd.model.Resource;
import io.swagger.v3.oas.annotations.Operation;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.ResponseStatus;

/** All six routes of a kind whose DELETE takes no parameters of its own. */
public abstract class ResourceController<T extends Resource<T>> extends ResourceRoutes<T> {
    private final ResourceService<T> service;

    protected ResourceController(ResourceService<T> service) {
        super(service);
        this.service = service;
    }

    @Operation(operationId = "delete{Kind}", summary = "Delete a {kind}")
    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void delete(Call call, Ref ref) {
        service.delete(call, ref);
    }
}
