package dev.taintd.web.openapi;

import dev.taintd.problem.ProblemType;
import dev.taintd.web.Problem;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.headers.Header;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.responses.ApiResponses;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** What a route answers, and how it refuses. */
final class ApiResponseFactory {

    private final Schemas schemas;
    private final Map<String, ApiResponse> shared = new TreeMap<>();

    ApiResponseFactory(Schemas schemas) {
        this.schemas = schemas;
    }

    /** The refusals that many routes refer to. */
    Map<String, ApiResponse> shared() {
        return shared;
    }

    /** Every type of problem, as a Markdown table. */
    static String problemTable() {
        return Arrays.stream(ProblemType.values())
                .map(type -> "| %d | `%s` | %s |\n".formatted(type.status(), type.urn(), type.title()))
                .collect(Collectors.joining("", "| Status | Type | Title |\n|---|---|---|\n", ""));
    }

    /** The route's operation must already have its parameters and body. */
    ApiResponses of(Route route) {
        Operation operation = route.operation();
        Map<Integer, ApiResponse> byStatus = new TreeMap<>();
        byStatus.put(route.status().value(), success(route, route.status().getReasonPhrase()));
        if (route.path().contains("{name}")) {
            byStatus.put(404, sharedRefusal("NotFound", "There is nothing of this name."));
        }
        if (operation.getParameters().stream().anyMatch(given -> given.getName().equals(HttpHeaders.IF_MATCH))) {
            byStatus.put(412, sharedRefusal("Stale", "The resource is not the one that the call was made for."));
        }
        if (operation.getRequestBody() != null) {
            byStatus.put(422, sharedRefusal("Invalid", "The body is invalid; `errors` lists every fault."));
        }
        operation.getResponses().forEach((code, declared) -> {
            int status = Integer.parseInt(code);
            byStatus.put(
                    status,
                    status < 300 ? success(route, declared.getDescription()) : refusal(declared.getDescription()));
        });

        // A route may answer 200 with a body when asked to, and 204 otherwise.
        byStatus.computeIfPresent(HttpStatus.NO_CONTENT.value(), (status, response) -> response.content(null));
        ApiResponses responses = new ApiResponses();
        byStatus.forEach((status, response) -> responses.addApiResponse(status.toString(), response));
        return responses.addApiResponse(
                ApiResponses.DEFAULT,
                sharedRefusal(
                        "Refused",
                        "Any other refusal: 400 unreadable or a wrong parameter, 401 no valid token, 403 beyond the"
                                + " caller's role, 413 too large, 429 busy, 503 database away."));
    }

    private ApiResponse success(Route route, String description) {
        ApiResponse response = new ApiResponse().description(description);
        route.answer().ifPresent(type -> {
            response.content(content("application/json", type));
            if (route.answersAsText()) {
                // After JSON, so that a generated client, which accepts all that is listed, still gets that.
                response.getContent().addMediaType("text/plain", new MediaType().schema(new StringSchema()));
            }
            if (Field.allOf(type).anyMatch(field -> field.name().equals("version"))) {
                response.addHeaderObject(
                        HttpHeaders.ETAG,
                        new Header().description("The version, in quotes.").schema(new StringSchema()));
            }
        });
        return response;
    }

    private ApiResponse sharedRefusal(String name, String description) {
        shared.put(name, refusal(description));
        return new ApiResponse().$ref(name);
    }

    private ApiResponse refusal(String description) {
        return new ApiResponse()
                .description(description)
                .content(content("application/problem+json", ResolvableType.forClass(Problem.class)));
    }

    private Content content(String mediaType, ResolvableType type) {
        return new Content().addMediaType(mediaType, new MediaType().schema(schemas.of(type, Schemas.Use.ANSWER)));
    }
}
