package dev.taintd.web;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.problem.OutOfMemory;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.store.jdbc.Outages;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ProblemDetail;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/** Turns any failure into the refusal that its caller is told, whichever door they came through. */
public final class Problems {

    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    private Problems() {}

    public static ProblemDetail detail(ProblemException problem, HttpServletRequest request) {
        ProblemDetail detail = ProblemDetail.forStatus(problem.type().status());
        detail.setType(URI.create(problem.type().urn()));
        detail.setInstance(URI.create(request.getRequestURI()));
        detail.setTitle(problem.type().title());
        detail.setDetail(problem.detail());
        detail.setProperty("requestId", RequestIdFilter.idOf(request));
        if (!problem.faults().isEmpty()) {
            detail.setProperty("errors", problem.faults());
        }
        problem.extensions().forEach(detail::setProperty);
        return detail;
    }

    public static ProblemException from(Exception failure) {
        OutOfMemory.exitIfCauseOf(failure);
        if (failure instanceof ProblemException problem) {
            return problem;
        }
        if (Outages.isTemporary(failure)) {
            return Outages.problem(failure);
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return ProblemType.BAD_PARAMETER.because(mismatch.getName() + ": "
                    + Violation.quote(String.valueOf(mismatch.getValue())) + " is not a value that it takes");
        }
        if (failure instanceof MissingServletRequestParameterException missing) {
            return ProblemType.BAD_PARAMETER.because("the parameter " + missing.getParameterName() + " is required");
        }
        if (failure instanceof InvalidParameterException) {
            return ProblemType.BAD_PARAMETER.because("the query string is not valid percent-encoded UTF-8");
        }
        if (failure instanceof IOException) {
            return ProblemType.UNREADABLE.because("the body did not arrive whole");
        }
        if (failure instanceof ErrorResponse refused && refused.getStatusCode().is4xxClientError()) {
            return fromFramework(refused);
        }
        LOG.error("A request failed", failure);
        return ProblemType.INTERNAL.because("this is a fault in taintd; its log has the details");
    }

    private static ProblemException fromFramework(ErrorResponse refused) {
        int status = refused.getStatusCode().value();
        ProblemType type = Arrays.stream(ProblemType.values())
                .filter(known -> known.status() == status)
                .findFirst()
                .orElse(ProblemType.UNREADABLE);
        return type.because(
                status == 404
                        ? "there is no such route; /swagger-ui/index.html lists them"
                        : requireNonNullElse(refused.getBody().getDetail(), type.title()));
    }
}
