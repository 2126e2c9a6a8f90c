package dev.taintd.web.crud;

import dev.taintd.access.Call;
import dev.taintd.model.Impact;
import dev.taintd.model.Ref;
import dev.taintd.model.ShowsImpact;
import dev.taintd.web.Responses;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.ResponseStatus;

/** All six routes of a kind whose writes can evict. */
public abstract class GuardedResourceController<T extends ShowsImpact<T>> extends ResourceRoutes<T> {

    private final GuardedResourceService<T> service;

    protected GuardedResourceController(GuardedResourceService<T> service) {
        super(service);
        this.service = service;
    }

    @Operation(operationId = "delete{Kind}", summary = "Delete a {kind}")
    @ApiResponse(responseCode = "200", description = Responses.DELETED_WITH_IMPACT)
    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public ResponseEntity<Impact> delete(Call call, Ref ref) {
        return Responses.deleted(call, service.deleteWithImpact(call, ref));
    }
}
