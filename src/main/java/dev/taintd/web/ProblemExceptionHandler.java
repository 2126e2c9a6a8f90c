package dev.taintd.web;

import dev.taintd.problem.ProblemException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

@RestControllerAdvice
class ProblemExceptionHandler {

    @ExceptionHandler
    @Nullable
    ResponseEntity<ProblemDocument> refuse(
            Exception failure, HttpServletRequest request, HttpServletResponse response) {
        if (response.isCommitted()) {
            return null;
        }
        ProblemException problem = Problems.from(failure);
        request.setAttribute(ProblemException.class.getName(), problem);
        ResponseEntity.BodyBuilder answer =
                ResponseEntity.status(problem.type().status()).contentType(MediaType.APPLICATION_PROBLEM_JSON);
        if (problem.type().worthRetrying()) {
            answer.header(HttpHeaders.RETRY_AFTER, "1");
        }
        if (failure instanceof ErrorResponse refused) {
            answer.headers(refused.getHeaders());
        }
        return answer.body(ProblemDocument.of(problem, request.getRequestURI()));
    }
}
