package dev.taintd.store.jdbc;

import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.transaction.CannotCreateTransactionException;

/** Tells a database that is away from one that refuses a statement. */
public final class Outages {

    static final String READ_ONLY = "25006";

    /** Connection lost, resources exhausted, shut down or timed out, a standby, a killed idle session, no lock, a deadlock with a restore. */
    private static final List<String> STATES = List.of("08", "53", "57", "58", READ_ONLY, "25P03", "55P03", "40P01");

    private static final String QUERY_CANCELED = "57014";

    private Outages() {}

    /** A busy pool's refusal, which the transaction manager may have wrapped. */
    public static Optional<ProblemException> overload(Throwable failure) {
        return NestedExceptionUtils.getMostSpecificCause(failure) instanceof ProblemException problem
                        && problem.type() == ProblemType.OVERLOADED
                ? Optional.of(problem)
                : Optional.empty();
    }

    public static boolean caused(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof DataAccessResourceFailureException
                    || cause instanceof CannotCreateTransactionException
                    || cause instanceof SQLTransientConnectionException
                    || (cause instanceof SQLException sql && isOutage(sql.getSQLState()))
                    || (cause instanceof ProblemException problem
                            && (problem.type() == ProblemType.UNAVAILABLE
                                    || problem.type() == ProblemType.SUPERSEDED))) {
                return true;
            }
        }
        return false;
    }

    /** An outage or an overload: the same work may well succeed later. */
    public static boolean isTemporary(Throwable failure) {
        return caused(failure) || overload(failure).isPresent();
    }

    /** What the caller of a failed statement or turn is told. */
    public static ProblemException problem(Throwable failure) {
        if (failure instanceof ProblemException problem && problem.type() == ProblemType.SUPERSEDED) {
            return problem;
        }
        if (NestedExceptionUtils.getMostSpecificCause(failure) instanceof SQLException sql
                && QUERY_CANCELED.equals(sql.getSQLState())) {
            return ProblemType.TOO_SLOW.because(
                    "the query took too long and was ended; narrow its range or its filters, or try again later");
        }
        return overload(failure).orElseGet(Outages::problem);
    }

    public static ProblemException problem() {
        return ProblemType.UNAVAILABLE.because(
                "the database cannot be reached; a write may or may not have been stored, and is safe to send again");
    }

    /** A connection that the pool has already closed fails without a state. */
    private static boolean isOutage(@Nullable String state) {
        return state == null || STATES.stream().anyMatch(state::startsWith);
    }
}
