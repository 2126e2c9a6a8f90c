package dev.taintd.web;

import dev.taintd.model.Meta;
import dev.taintd.model.Written;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** Answers that carry a resource, with its version as the ETag. */
public final class Responses {

    private Responses() {}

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

    public static void writeText(HttpServletResponse response, String text) throws IOException {
        response.setContentType("text/plain;charset=UTF-8");
        response.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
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
}
