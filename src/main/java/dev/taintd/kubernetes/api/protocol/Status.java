package dev.taintd.kubernetes.api.protocol;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.taintd.model.Meta;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Kubernetes' answer where there is no object to give. Clients act on its reason and print its message. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Status(
        String kind,
        String apiVersion,
        String status,
        String message,
        String reason,
        @Nullable Details details,
        int code) {

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public record Details(String name, String group, String kind, String uid, List<Cause> causes) {}

    public record Cause(
            String reason, String message, @Nullable String field) {}

    private static final Pattern FROM_THE_ROOT =
            Pattern.compile("(?s)/(kind|apiVersion|metadata|spec|status|target|[0-9]+)(/.*)?");

    public static Status created() {
        return new Status("Status", "v1", "Success", "", "", null, 201);
    }

    /** The uid lets kubectl tell the deleted object from a successor of its name. */
    public static Status deleted(ApiResource resource, Meta meta) {
        Details details = new Details(meta.name(), resource.group(), resource.plural(), meta.uid(), List.of());
        return new Status("Status", "v1", "Success", "", "", details, 200);
    }

    public static Status tooLargeVersion(String message) {
        Cause cause = new Cause("ResourceVersionTooLarge", "Too large resource version", null);
        return failure(504, "Timeout", message, new Details("", "", "", "", List.of(cause)));
    }

    /** A refusal that concerns no one object. */
    public static Status of(ProblemException problem) {
        return refusal(problem, null);
    }

    /** @param name empty if the request names no object */
    public static Status of(ProblemException problem, ApiResource resource, String name) {
        if (problem.type() == ProblemType.INVALID) {
            return invalid(problem, resource, name);
        }
        List<Cause> causes = problem.type() == ProblemType.DISRUPTION_BUDGET
                ? List.of(new Cause("DisruptionBudget", problem.detail(), null))
                : List.of();
        return refusal(problem, new Details(name, resource.group(), resource.plural(), "", causes));
    }

    /** A JSON pointer as Kubernetes spells a field: {@code spec.taints[0].key}. */
    static String field(String pointer) {
        return pointer.replaceAll("/([0-9]+)(?=/|$)", "[$1]")
                .replaceFirst("^/", "")
                .replace('/', '.')
                .replace("~1", "/")
                .replace("~0", "~");
    }

    private static Status invalid(ProblemException problem, ApiResource resource, String name) {
        List<Cause> causes = problem.faults().stream()
                .map(fault -> new Cause("FieldValueInvalid", fault.detail(), fieldInObject(fault.pointer())))
                .toList();
        String faults = causes.stream()
                .map(cause -> cause.field() + ": " + cause.message())
                .collect(Collectors.joining(", "));
        String message = "%s %s is invalid: %s"
                .formatted(resource.kind(), Violation.quote(name), causes.isEmpty() ? problem.detail() : faults);
        return failure(422, "Invalid", message, new Details(name, resource.group(), resource.kind(), "", causes));
    }

    /** The services point into the native shape, whose fields stand under spec here. */
    private static String fieldInObject(String pointer) {
        if (pointer.isEmpty()) {
            return "body";
        }
        return field(
                FROM_THE_ROOT.matcher(pointer).matches()
                        ? pointer
                        : "/spec" + pointer.replaceFirst("^/template/", "/template/spec/"));
    }

    private static Status refusal(ProblemException problem, @Nullable Details details) {
        int code = problem.type() == ProblemType.STALE ? 409 : problem.type().status();
        String reason = switch (code) {
            case 400 -> "BadRequest";
            case 401 -> "Unauthorized";
            case 403 -> "Forbidden";
            case 404 -> "NotFound";
            case 405 -> "MethodNotAllowed";
            case 406 -> "NotAcceptable";
            case 409 -> problem.type() == ProblemType.ALREADY_EXISTS ? "AlreadyExists" : "Conflict";
            case 410 -> "Expired";
            case 413 -> "RequestEntityTooLarge";
            case 415 -> "UnsupportedMediaType";
            case 422 -> "Invalid";
            case 429 -> "TooManyRequests";
            case 503 -> "ServiceUnavailable";
            default -> "InternalError";
        };
        return failure(code, reason, problem.detail(), details);
    }

    private static Status failure(int code, String reason, String message, @Nullable Details details) {
        return new Status("Status", "v1", "Failure", message, reason, details, code);
    }
}
