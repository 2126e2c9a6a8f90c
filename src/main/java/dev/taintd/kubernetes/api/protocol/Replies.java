package dev.taintd.kubernetes.api.protocol;

import dev.taintd.json.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** Writes the door's answers. They are JSON, which every Kubernetes client takes. */
public final class Replies {

    private static final int MAX_WARNINGS = 10;
    private static final int MAX_WARNING_LENGTH = 500;

    private Replies() {}

    public static void send(HttpServletResponse response, int status, Object body) throws IOException {
        byte[] json = Json.MAPPER.writeValueAsBytes(body);
        response.setStatus(status);
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.setContentLength(json.length);
        response.getOutputStream().write(json);
    }

    /** kubectl prints each as "Warning: …". They quote users' text, so they are cut to what a header can carry. */
    public static void warn(HttpServletResponse response, List<String> warnings) {
        warnings.stream().limit(MAX_WARNINGS).forEach(warning -> {
            String text =
                    warning.length() > MAX_WARNING_LENGTH ? warning.substring(0, MAX_WARNING_LENGTH) + "..." : warning;
            String quoted = text.replaceAll("[^ -~]", "?").replaceAll("[\"\\\\]", "\\\\$0");
            response.addHeader(HttpHeaders.WARNING, "299 - \"" + quoted + '"');
        });
    }
}
