package dev.taintd.web;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import java.util.List;
import java.util.Map;

/** A refusal as RFC 9457 spells it. */
public record ProblemDocument(
        String type,
        String title,
        int status,
        String detail,
        String instance,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Violation> errors,
        @JsonIgnore Map<String, Object> extensions) {

    public static ProblemDocument of(ProblemException problem, String path) {
        ProblemType type = problem.type();
        return new ProblemDocument(
                type.urn(),
                type.title(),
                type.status(),
                problem.detail(),
                path,
                problem.faults(),
                problem.extensions());
    }

    @JsonAnyGetter
    Map<String, Object> members() {
        return extensions;
    }
}
