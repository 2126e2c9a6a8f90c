package dev.taintd.kubernetes.connector;

import static java.util.Objects.requireNonNullElse;

import org.springframework.core.NestedExceptionUtils;

/** The copy of the cluster can no longer be trusted, so the connection starts over. */
final class ClusterAwayException extends RuntimeException {

    private static final long serialVersionUID = 1;

    ClusterAwayException(String what, Throwable cause) {
        super(what + ": " + describe(NestedExceptionUtils.getMostSpecificCause(cause)), cause);
    }

    private static String describe(Throwable cause) {
        return requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    }
}
