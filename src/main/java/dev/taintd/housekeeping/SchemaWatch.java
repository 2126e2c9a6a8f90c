package dev.taintd.housekeeping;

import dev.taintd.job.BackgroundJob;
import dev.taintd.store.schema.Migrations;
import java.time.Duration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Notices a migration that somebody has applied by hand. */
@Component
class SchemaWatch implements BackgroundJob {

    private static final Duration EVERY = Duration.ofSeconds(1);

    private final Migrations migrations;
    private final JdbcTemplate jdbc;

    SchemaWatch(Migrations migrations, JdbcTemplate jdbc) {
        this.migrations = migrations;
        this.jdbc = jdbc;
    }

    @Override
    public Duration pass() {
        migrations.followHistory(jdbc);
        return EVERY;
    }
}
