package dev.taintd.kubernetes.apply;

import dev.taintd.access.Call;
import dev.taintd.kubernetes.manifest.ManifestBodies;
import dev.taintd.kubernetes.manifest.ObjectKind;
import dev.taintd.web.Guarded;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Guarded
@RestController
class ManifestController {
    private final ManifestService manifests;
    private final ManifestBodies bodies;

    ManifestController(ManifestService manifests, ManifestBodies bodies) {
        this.manifests = manifests;
        this.bodies = bodies;
    }

    @Operation(
            operationId = "applyManifests",
            summary = "Apply Kubernetes manifests",
            description =
                    "Creates or updates every kind that taintd stores, all or nothing. Without `prune` it removes nothing.")
    @PostMapping("/v1/manifests")
    ApplyReport apply(
            Call call,
            @Parameter(description = "The namespace of objects that name none.") @RequestParam @Nullable
                    String namespace,
            @Parameter(description = "Turn annotation taints and tolerations, and the alpha keys, into today's.")
                    @RequestParam(defaultValue = "false")
                    boolean migrateLegacy,
            @Parameter(
                            description =
                                    "Take the body as a cluster's present state, and remove what this caller imported before and it lacks.")
                    @RequestParam(defaultValue = "false")
                    boolean prune,
            HttpServletRequest request)
            throws IOException {
        call.caller().requireWriter("apply manifests");
        try (ManifestBodies.Body body = bodies.read(request, ObjectKind.Use.APPLIED, namespace, migrateLegacy)) {
            return manifests.apply(call, body.manifest(), prune);
        }
    }
}
