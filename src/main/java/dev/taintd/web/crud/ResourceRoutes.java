package dev.taintd.web.crud;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Ref;
import dev.taintd.model.Resource;
import dev.taintd.model.Written;
import dev.taintd.store.fleet.Kind;
import dev.taintd.web.Body;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import dev.taintd.web.Payload;
import dev.taintd.web.Responses;
import dev.taintd.web.input.MetaInput;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.ResponseStatus;

/** The routes of a kind, but for DELETE. A subclass gives them their path and tag; the API document fills in the kind's name. */
public abstract class ResourceRoutes<T extends Resource<T>> {
    private final ResourceService<T> service;

    protected ResourceRoutes(ResourceService<T> service) {
        this.service = service;
    }

    public Kind<T> kind() {
        return service.kind();
    }

    @Operation(operationId = "create{Kind}", summary = "Create a {kind}")
    @ApiResponse(responseCode = "200", description = Responses.REPEATED)
    @ApiResponse(responseCode = "409", description = "The name is taken, or the `uid` was used for another request.")
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    public ResponseEntity<T> create(Call call, Ref collection, @Body Payload body, HttpServletRequest request) {
        Written<T> written = service.create(call, body.read(in -> {
            T wanted = service.read(in, collection);
            return wanted.withMeta(MetaInput.repeatable(in, wanted.meta(), wanted));
        }));
        return Responses.written(written, request.getRequestURI(), written.resource());
    }

    @Operation(operationId = "list{Kinds}", summary = "List {kinds}")
    @GetMapping
    public Page<T> list(Caller caller, Ref collection, Paging paging) {
        return service.list(caller, collection.namespace(), paging);
    }

    @Operation(operationId = "read{Kind}", summary = "Read a {kind}")
    @GetMapping("/{name}")
    public ResponseEntity<T> get(Caller caller, Ref ref) {
        return Responses.ok(service.get(caller, ref));
    }

    @Operation(operationId = "replace{Kind}", summary = "Replace a {kind}")
    @PutMapping("/{name}")
    public ResponseEntity<T> replace(Call call, Ref ref, @Body Payload body) {
        T wanted = body.read(in -> service.read(in, ref));
        return Responses.ok(service.update(call, ref, stored -> wanted));
    }

    @Operation(operationId = "patch{Kind}", summary = "Patch a {kind}")
    @PatchMapping("/{name}")
    public ResponseEntity<T> patch(Call call, Ref ref, @Body Payload patch) {
        return Responses.ok(service.update(
                call, ref, stored -> patch.patch(stored).read(in -> service.read(in, ref))));
    }
}
