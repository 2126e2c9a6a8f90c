package dev.taintd.health;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Ref;
import dev.taintd.web.Body;
import dev.taintd.web.Page;
import dev.taintd.web.Payload;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class HealthController {

    private final HealthService health;

    HealthController(HealthService health) {
        this.health = health;
    }

    @Operation(
            operationId = "sendHeartbeat",
            summary = "Report that a node is alive, and how it is",
            description = "`{}` is healthy. One that changes nothing makes no version and no event.",
            parameters = @Parameter(name = "If-Match", hidden = true))
    @PostMapping("/v1/nodes/{name}/heartbeat")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void beat(Call call, Ref ref, @Body(Heartbeat.class) Payload body) {
        call.caller().requireNodeAgent(ref.name());
        health.heard(call, new HealthService.Report(ref.name(), body.readOrEmpty(Heartbeat::read)));
    }

    @Operation(
            operationId = "listZones",
            summary = "List the zones of monitored nodes, and how fast each is being emptied")
    @GetMapping("/v1/zones")
    Page<Zone> zones(Caller caller) {
        return health.zones(caller);
    }
}
