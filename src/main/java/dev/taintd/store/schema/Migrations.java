package dev.taintd.store.schema;

import dev.taintd.store.jdbc.Outages;
import java.util.List;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationInfoService;
import org.flywaydb.core.api.callback.BaseCallback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;

/** Runs Flyway after {@link DatabaseCheck}, and keeps the feed's {@link SchemaVersion} in step with it. */
@Component
public class Migrations extends BaseCallback implements FlywayMigrationStrategy {

    /** The first migration after which the feed's row has a version. */
    private static final long FIRST_FENCED = 6;

    private static final String RAISE = "update feed set schema_version = ? where schema_version < ?";

    private final SchemaVersion schema;
    private volatile @Nullable Flyway flyway;

    Migrations(SchemaVersion schema) {
        this.schema = schema;
    }

    @Override
    public void migrate(Flyway configured) {
        JdbcTemplate jdbc = new JdbcTemplate(configured.getConfiguration().getDataSource());
        // Flyway asks first, because it waits for a database that is still starting.
        MigrationInfoService info;
        try {
            info = configured.info();
        } catch (FlywayException refused) {
            if (!Outages.caused(refused)) {
                DatabaseCheck.require(jdbc, true);
            }
            throw refused;
        }
        DatabaseCheck.require(jdbc, info.pending().length > 0);
        Stream.of(info.all())
                .filter(migration -> migration.getState().isResolved())
                .forEach(migration -> schema.learn(versionOf(migration)));
        configured.migrate();
        flyway = configured;
        followHistory(jdbc);
    }

    @Override
    public boolean supports(Event event, Context context) {
        return event == Event.BEFORE_EACH_MIGRATE;
    }

    /** In the migration's own transaction and under the write lock, so that no older replica's turn ever meets its tables. */
    @Override
    public void handle(Event event, Context context) {
        long version = versionOf(context.getMigrationInfo());
        if (version > FIRST_FENCED) {
            new JdbcTemplate(new SingleConnectionDataSource(context.getConnection(), true))
                    .update(RAISE, version, version);
        }
    }

    /** For a migration that was applied by Flyway's own command line, which does not run {@link #handle}. */
    public void followHistory(JdbcTemplate jdbc) {
        Flyway used = flyway;
        if (used != null) {
            List<Long> newer = jdbc.queryForList(
                    "select max(split_part(version, '.', 1)::numeric) from \"%s\" where success having max(split_part(version, '.', 1)::numeric) > (select schema_version from feed)"
                            .formatted(used.getConfiguration().getTable()),
                    Long.class);
            newer.forEach(version -> jdbc.update(RAISE, version, version));
        }
    }

    private static long versionOf(MigrationInfo migration) {
        return migration.getVersion().getMajor().longValue();
    }
}
