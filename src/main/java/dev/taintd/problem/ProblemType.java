package dev.taintd.problem;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The stable kinds of refusal. Their names are part of the API. */
public enum ProblemType {
    UNREADABLE(400, "The request cannot be read"),
    BAD_PARAMETER(400, "A parameter is wrong"),
    UNAUTHENTICATED(401, "A valid token is needed"),
    FORBIDDEN(403, "The caller may not do this"),
    NOT_FOUND(404, "Not found"),
    METHOD_NOT_ALLOWED(405, "This path does not take that method"),
    NOT_ACCEPTABLE(406, "No acceptable format"),
    ALREADY_EXISTS(409, "The name is taken"),
    CONFLICT(409, "The request conflicts with what is stored"),
    UNSCHEDULABLE(409, "The pod may not run there"),
    TOO_MANY_EVICTIONS(409, "The change would evict too many pods"),
    TAINT_LIMIT(409, "Too many nodes would carry this taint"),
    TOO_MANY_STRANDED(409, "The change would strand too many pods"),
    IMPACT_CHANGED(409, "The impact is not the expected one"),
    LIMIT_REACHED(409, "taintd holds as much of this as it may"),
    CHECK_FAILED(409, "The check did not pass"),
    EXPIRED_CURSOR(410, "The cursor has expired"),
    STALE(412, "The resource has changed"),
    TOO_LARGE(413, "The body is too large"),
    UNSUPPORTED_MEDIA_TYPE(415, "This content type is not supported"),
    INVALID(422, "The request is invalid"),
    VERSION_REQUIRED(428, "If-Match is required"),
    DISRUPTION_BUDGET(429, "A disruption budget has no room"),
    OVERLOADED(429, "taintd is busy"),
    INTERNAL(500, "taintd failed"),
    UNAVAILABLE(503, "The database is away"),
    BUSY(503, "taintd is busy"),
    SUPERSEDED(503, "A newer release has taken over"),
    TOO_SLOW(503, "The database took too long"),
    ISSUER_UNAVAILABLE(503, "The token's issuer is away");

    private final int status;
    private final String title;

    ProblemType(int status, String title) {
        this.status = status;
        this.title = title;
    }

    public int status() {
        return status;
    }

    public String title() {
        return title;
    }

    public String urn() {
        return "urn:taintd:problem:" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean worthRetrying() {
        return status == 429 || status == 503;
    }

    public ProblemException because(String detail) {
        return new ProblemException(this, detail, List.of(), Map.of());
    }
}
