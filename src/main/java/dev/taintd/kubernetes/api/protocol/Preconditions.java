package dev.taintd.kubernetes.api.protocol;

import dev.taintd.model.Meta;
import dev.taintd.problem.Violation;
import dev.taintd.web.input.Input;

/** The object that a write was meant for. What is empty is not checked. */
public record Preconditions(String uid, String resourceVersion) {

    /** From an object's metadata, or from the preconditions of DeleteOptions. */
    public static Preconditions of(Input in) {
        return new Preconditions(in.get("uid").text(), in.get("resourceVersion").text());
    }

    public void require(ApiResource resource, Meta stored) {
        if (!uid.isEmpty() && !uid.equals(stored.uid())) {
            throw resource.conflict(
                    stored.name(),
                    "Precondition failed: UID in precondition: %s, UID in object meta: %s"
                            .formatted(Violation.quote(uid), stored.uid()));
        }
        if (!resourceVersion.isEmpty() && !resourceVersion.equals(stored.version())) {
            throw resource.conflict(
                    stored.name(),
                    "the object has been modified; please apply your changes to the latest version and try again");
        }
    }
}
