package dev.taintd.store.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * Keeps statements unprepared behind a pooler. In transaction mode, PgBouncer gives each transaction another session, in
 * which a prepared statement's name is unknown or taken.
 */
final class PoolerAwareDataSource extends DelegatingDataSource {
    private static final Logger LOG = LoggerFactory.getLogger(PoolerAwareDataSource.class);

    private volatile @Nullable Boolean pooled;

    PoolerAwareDataSource(DataSource target) {
        super(target);
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection connection = super.getConnection();
        try {
            if (isPooled(connection)) {
                connection.unwrap(PGConnection.class).setPrepareThreshold(0);
            }
            return connection;
        } catch (SQLException failure) {
            connection.close();
            throw failure;
        }
    }

    /** A pooler makes up the process id that it gives at login. */
    private boolean isPooled(Connection connection) throws SQLException {
        Boolean known = pooled;
        if (known == null) {
            try (Statement statement = connection.createStatement();
                    ResultSet row = statement.executeQuery("select pg_backend_pid()")) {
                known = row.next()
                        && row.getInt(1)
                                != connection.unwrap(PGConnection.class).getBackendPID();
            }
            if (known) {
                LOG.info("A pooler stands before the database, so statements are not prepared");
            }
            pooled = known;
        }
        return known;
    }
}
