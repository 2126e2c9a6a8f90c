package dev.taintd.drain;

import dev.taintd.access.Call;
import dev.taintd.model.Impact;
import dev.taintd.model.Ref;
import dev.taintd.web.Body;
import dev.taintd.web.Guarded;
import dev.taintd.web.Payload;
import dev.taintd.web.Responses;
import dev.taintd.web.crud.ResourceRoutes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Guarded
@RestController
@RequestMapping("/v1/drains")
class DrainController extends ResourceRoutes<Drain> {
    private final DrainService drains;

    DrainController(DrainService drains) {
        super(drains);
        this.drains = drains;
    }

    @Override
    @Guarded(only = "expect")
    @ApiResponse(responseCode = "200", description = Responses.REPEATED)
    @ApiResponse(responseCode = "409", description = "The name is taken, or its nodes are not those of `expect`.")
    public ResponseEntity<Drain> create(Call call, Ref collection, @Body Payload body, HttpServletRequest request) {
        return super.create(call, collection, body, request);
    }

    @Operation(operationId = "deleteDrain", summary = "Cancel a drain and open its nodes")
    @ApiResponse(responseCode = "200", description = Responses.DELETED_WITH_IMPACT)
    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    ResponseEntity<Impact> delete(
            Call call,
            Ref ref,
            @Parameter(
                            description =
                                    "Leave its Failed and Verifying nodes closed, by a `NoSchedule` hold of the caller's.")
                    @RequestParam(defaultValue = "false")
                    boolean keepFailed) {
        return Responses.deleted(call, drains.cancel(call, ref, keepFailed));
    }
}
