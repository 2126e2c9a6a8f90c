package dev.taintd.kubernetes.manifest;

import dev.taintd.kubernetes.translation.Legacy;
import dev.taintd.kubernetes.translation.Translator;
import dev.taintd.kubernetes.yaml.Limits;
import dev.taintd.model.Syntax;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.draft.MemoryBudget;
import dev.taintd.web.LargeBodies;
import dev.taintd.web.Parameters;
import dev.taintd.web.Payload;
import dev.taintd.web.RequestArgumentResolver;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads a request's body as a manifest, within the memory set aside for large requests. */
@Component
public class ManifestBodies {
    /** Closing it gives back the memory, and lets the next large body in. */
    public record Body(Manifest manifest, MemoryBudget.Lease lease, LargeBodies.Permit permit)
            implements AutoCloseable {
        @Override
        public void close() {
            lease.close();
            permit.close();
        }
    }

    private final LargeBodies largeBodies;
    private final MemoryBudget memory;

    ManifestBodies(LargeBodies largeBodies, MemoryBudget memory) {
        this.largeBodies = largeBodies;
        this.memory = memory;
    }

    /** @param namespace for objects that name none; null for the caller's default */
    public Body read(HttpServletRequest request, ObjectKind.Use use, @Nullable String namespace, boolean migrateLegacy)
            throws IOException {
        Translator translator = new Translator(
                namespace == null
                        ? RequestArgumentResolver.caller(request).defaultNamespace()
                        : Parameters.parsed("namespace", namespace, Syntax.NAMESPACE::checked),
                migrateLegacy ? Legacy.MIGRATE : Legacy.WARN);
        LargeBodies.Permit permit = largeBodies.admit(request);
        MemoryBudget.Lease lease = memory.lease();
        try {
            return new Body(ManifestReader.read(bytes(request, use), use, translator, lease), lease, permit);
        } catch (IOException | RuntimeException refused) {
            lease.close();
            permit.close();
            throw refused;
        }
    }

    /** An empty body comes from a command that failed before the pipe. The gate reports that as its own failure. */
    private static byte[] bytes(HttpServletRequest request, ObjectKind.Use use) throws IOException {
        byte[] body = Payload.bytes(request, Limits.BODY_BYTES);
        if (body.length == 0 && use == ObjectKind.Use.APPLIED) {
            throw ProblemType.UNREADABLE.because("the body is empty");
        }
        return body;
    }
}
