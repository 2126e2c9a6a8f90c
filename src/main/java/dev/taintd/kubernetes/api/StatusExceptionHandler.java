package dev.taintd.kubernetes.api;

import dev.taintd.kubernetes.api.protocol.Replies;
import dev.taintd.kubernetes.api.protocol.Status;
import dev.taintd.kubernetes.api.reading.VersionAhead;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.web.Problems;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Tells this door's refusals as Status objects. */
@Order(Ordered.HIGHEST_PRECEDENCE)
@RestControllerAdvice(basePackageClasses = StatusExceptionHandler.class)
class StatusExceptionHandler {

    @ExceptionHandler
    void refuse(Exception failure, HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (response.isCommitted()) {
            return;
        }
        response.resetBuffer();
        if (failure instanceof VersionAhead) {
            send(response, Status.tooLargeVersion(String.valueOf(failure.getMessage())));
            return;
        }
        ProblemException problem = Problems.from(failure);
        request.setAttribute(ProblemException.class.getName(), problem);
        // client-go repeats a request that says Retry-After in silence. A budget's refusal is for the user to see.
        if (problem.type().worthRetrying() && problem.type() != ProblemType.DISRUPTION_BUDGET) {
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        send(
                response,
                Target.remembered(request)
                        .map(target -> Status.of(
                                problem, target.resource(), target.ref().name()))
                        .orElseGet(() -> Status.of(problem)));
    }

    private static void send(HttpServletResponse response, Status status) throws IOException {
        Replies.send(response, status.code(), status);
    }
}
