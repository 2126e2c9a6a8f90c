package dev.taintd.ops.security;

import dev.taintd.json.Json;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.web.Problems;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;

/** An answer to a request that is turned away before it reaches a controller, in the form of the door it came to. */
enum SecurityResponse {
    MALFORMED(ProblemType.UNREADABLE, "BadRequest"),
    UNAUTHENTICATED(ProblemType.UNAUTHENTICATED, "Unauthorized"),
    FORBIDDEN(ProblemType.FORBIDDEN, "Forbidden"),
    ISSUER_UNAVAILABLE(ProblemType.ISSUER_UNAVAILABLE, "ServiceUnavailable");

    private record Status(String kind, String apiVersion, String status, String message, String reason, int code) {}

    private static final Pattern KUBERNETES_DOOR = Pattern.compile("/(api|apis|version|openapi)(/.*)?");

    private final ProblemType type;
    private final String kubernetesReason;

    SecurityResponse(ProblemType type, String kubernetesReason) {
        this.type = type;
        this.kubernetesReason = kubernetesReason;
    }

    void send(HttpServletRequest request, HttpServletResponse response, String detail) throws IOException {
        boolean kubernetes = KUBERNETES_DOOR.matcher(request.getServletPath()).matches();
        response.setStatus(type.status());
        request.setAttribute(ProblemException.class.getName(), type.because(detail));
        response.setContentType(
                kubernetes ? MediaType.APPLICATION_JSON_VALUE : MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        if (type.worthRetrying()) {
            response.setHeader(HttpHeaders.RETRY_AFTER, "5");
        }
        ProblemDetail problem = Problems.detail(type.because(detail), request);
        response.getOutputStream()
                .write(Json.MAPPER.writeValueAsBytes(
                        kubernetes
                                ? new Status("Status", "v1", "Failure", detail, kubernetesReason, type.status())
                                : problem));
    }
}
