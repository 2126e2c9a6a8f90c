package dev.taintd.store.schema;

import dev.taintd.problem.ProblemType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/**
 * Stops this replica once a newer release has migrated the database. Every read and every turn begins with the feed's row,
 * which has the schema's version. As a health indicator named schema, it then fails the readiness probe.
 */
@Component("schema")
public class SchemaVersion implements HealthIndicator {

    /** That of the last migration in db/migration. */
    static final long OWN = 11;

    private static final Logger LOG = LoggerFactory.getLogger(SchemaVersion.class);

    private volatile long known = OWN;
    private volatile boolean superseded;

    public void requireKnown(long stored) {
        if (superseded != (stored > known)) {
            superseded = stored > known;
            LOG.warn(
                    "The database has schema {}, and this replica knows {}: it {}",
                    stored,
                    known,
                    superseded ? "does no more work" : "works again");
        }
        if (superseded) {
            throw ProblemType.SUPERSEDED.because(
                    "a newer release has migrated the database to schema %d, and this replica knows only %d; nothing was stored, so ask another replica"
                            .formatted(stored, known));
        }
    }

    @Override
    public Health health() {
        return (superseded ? Health.outOfService() : Health.up()).build();
    }

    /** For a migration that this replica itself has brought along. */
    void learn(long version) {
        known = Math.max(known, version);
    }
}
