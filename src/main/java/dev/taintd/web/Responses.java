package dev.taintd.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.taintd.access.Call;
import dev.taintd.model.Impact;
import dev.taintd.model.Meta;
import dev.taintd.model.Resource;
import dev.taintd.model.Written;
import dev.taintd.problem.ProblemException;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;

/** Answers that carry a resource, with its version as the ETag. */
public final class Responses {

    public static final String DELETED_WITH_IMPACT = "It was sent with `impact=true`.";

    public static final String REPEATED = "This very request, with its `uid`, has created it before.";

    private Responses() {}

    public static <T extends Resource<T>> ResponseEntity<T> ok(T resource) {
        return ok(resource.meta(), resource);
    }

    public static <T> ResponseEntity<T> ok(Meta meta, T body) {
        // Never cached: what is worked out on reading changes without a new version.
        return ResponseEntity.ok()
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .eTag(meta.version())
                .contentType(MediaType.APPLICATION_JSON)
                .body(body);
    }

    public static boolean prefersText(HttpServletRequest request) {
        String accept = request.getHeader(HttpHeaders.ACCEPT);
        return accept != null && accept.startsWith(MediaType.TEXT_PLAIN_VALUE);
    }

    public static ResponseEntity<String> text(int status, String text) {
        return ResponseEntity.status(status)
                .contentType(new MediaType(MediaType.TEXT_PLAIN, UTF_8))
                .body(text);
    }

    public static ResponseEntity<ProblemDetail> problem(ProblemException problem, HttpServletRequest request) {
        ResponseEntity.BodyBuilder response =
                ResponseEntity.status(problem.type().status()).contentType(MediaType.APPLICATION_PROBLEM_JSON);
        if (problem.type().worthRetrying()) {
            response.header(HttpHeaders.RETRY_AFTER, "1");
        }
        return response.body(Problems.detail(problem, request));
    }

    /** 201 with the resource's address if it is new, and 200 if it was there. */
    public static <T> ResponseEntity<T> written(Written<?> written, String collection, T body) {
        Meta meta = written.resource().meta();
        if (written.result() != Written.Result.created) {
            return ok(meta, body);
        }
        return ResponseEntity.status(HttpStatus.CREATED)
                .header(HttpHeaders.LOCATION, collection + "/" + meta.name())
                .eTag(meta.version())
                .contentType(MediaType.APPLICATION_JSON)
                .body(body);
    }

    public static ResponseEntity<Impact> deleted(Call call, Impact impact) {
        return call.guards().showImpact()
                ? ResponseEntity.ok(impact)
                : ResponseEntity.noContent().build();
    }
}
