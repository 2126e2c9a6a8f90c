package dev.taintd.store.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import dev.taintd.problem.ProblemType;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * The connection pool, guarded against outages. Once it has timed out, one caller at a time waits for it and the others
 * fail at once. If they all waited, they would use up the web server's threads and the liveness probe would get none.
 */
final class GuardedDataSource extends DelegatingDataSource {

    private static final Logger LOG = LoggerFactory.getLogger(GuardedDataSource.class);

    private final AtomicBoolean failing = new AtomicBoolean();
    private volatile long lastLentAt = System.nanoTime();
    private final Semaphore probe = new Semaphore(1);

    GuardedDataSource(HikariDataSource pool) {
        super(pool);
        pool.setExceptionOverride(new SQLExceptionOverride() {
            /** One read-only connection means that the primary has moved, so the others are just as useless. */
            @java.lang.Override
            public SQLExceptionOverride.Override adjudicate(SQLException failure) {
                if (Outages.READ_ONLY.equals(failure.getSQLState())) {
                    pool.getHikariPoolMXBean().softEvictConnections();
                }
                return SQLExceptionOverride.Override.CONTINUE_EVICT;
            }
        });
    }

    @Override
    public Connection getConnection() throws SQLException {
        if (!failing.get()) {
            return borrow();
        }
        if (!probe.tryAcquire()) {
            throw new SQLTransientConnectionException("the database gives no connection");
        }
        try {
            return borrow();
        } finally {
            probe.release();
        }
    }

    private Connection borrow() throws SQLException {
        long began = System.nanoTime();
        try {
            Connection connection = super.getConnection();
            lastLentAt = System.nanoTime();
            if (failing.get() && failing.getAndSet(false)) {
                LOG.info("The database is back");
            }
            return connection;
        } catch (SQLTransientConnectionException timedOut) {
            if (timedOut.getCause() == null && System.nanoTime() - lastLentAt < (System.nanoTime() - began) / 2) {
                // Others were still getting connections, so the pool is only busy.
                throw ProblemType.OVERLOADED.because("all database connections are in use; try again shortly");
            }
            if (!failing.getAndSet(true)) {
                LOG.warn(
                        "The database gives no connection, so requests get 503: {}",
                        NestedExceptionUtils.getMostSpecificCause(timedOut).getMessage());
            }
            throw timedOut;
        }
    }
}
