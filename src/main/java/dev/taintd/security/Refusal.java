package dev.taintd.security;

import dev.taintd.problem.ProblemType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** An answer to a request that is turned away before it reaches a controller, in the form of the door it came to. */
enum Refusal {
    MALFORMED(ProblemType.UNREADABLE, "BadRequest"),
    UNAUTHENTICATED(ProblemType.UNAUTHENTICATED, "Unauthorized"),
    FORBIDDEN(ProblemType.FORBIDDEN, "Forbidden"),
    UNAVAILABLE(ProblemType.UNAVAILABLE, "ServiceUnavailable");

    private record Document(String type, String title, int status, String detail, String instance) {}

    private record Status(String kind, String apiVersion, String status, String message, String reason, int code) {}

    private static final Pattern KUBERNETES_DOOR = Pattern.compile("/(api|apis|version|openapi)(/.*)?");

    private final ProblemType type;
    private final String kubernetesReason;

    Refusal(ProblemType type, String kubernetesReason) {
        this.type = type;
        this.kubernetesReason = kubernetesReason;
    }

    void send(HttpServletRequest request, HttpServletResponse response, String detail) throws IOException {
        boolean kubernetes = KUBERNETES_DOOR.matcher(request.getServletPath()).matches();
        response.setStatus(type.status());
        response.setContentType(
                kubernetes ? MediaType.APPLICATION_JSON_VALUE : MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        if (type.worthRetrying()) {
            response.setHeader(HttpHeaders.RETRY_AFTER, "5");
        }
        Object body = kubernetes
                ? new Status("Status", "v1", "Failure", detail, kubernetesReason, type.status())
                : new Document(type.urn(), type.title(), type.status(), detail, request.getRequestURI());
        response.getOutputStream().write(JsonMapper.shared().writeValueAsBytes(body));
    }
}
