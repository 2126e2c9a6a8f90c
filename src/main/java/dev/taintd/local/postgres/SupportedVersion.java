package dev.taintd.local.postgres;

import java.sql.SQLException;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.callback.Callback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.stereotype.Component;

/** Refuses a configured database that is too old, before the first migration touches it. */
@Component
class SupportedVersion implements Callback {

    @Override
    public boolean supports(Event event, Context context) {
        return event == Event.BEFORE_VALIDATE || event == Event.BEFORE_MIGRATE;
    }

    @Override
    public boolean canHandleInTransaction(Event event, Context context) {
        return true;
    }

    @Override
    public void handle(Event event, Context context) {
        try {
            int major = context.getConnection().getMetaData().getDatabaseMajorVersion();
            if (major < Installation.OLDEST_SUPPORTED) {
                throw new FailureAnalyzedException(
                        "The database is PostgreSQL %d, and taintd needs %d or newer."
                                .formatted(major, Installation.OLDEST_SUPPORTED),
                        "Upgrade it, or point spring.datasource.url at a newer one.");
            }
        } catch (SQLException e) {
            throw new FlywayException("The database's version cannot be read", e);
        }
    }

    @Override
    public String getCallbackName() {
        return "supported-version";
    }
}
