package dev.taintd.cluster;

import static java.util.Objects.requireNonNull;

import dev.taintd.json.Json;
import dev.taintd.store.jdbc.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Repository;

/** The lease that lets one replica at a time run the connector, and that replica's report. */
@Repository
public class ClusterTable {

    public static final Duration LEASE = Duration.ofSeconds(10);

    /** @param sinceSync null if it has never been in step */
    record Row(
            boolean leased,
            @Nullable Instant lastSyncedAt,
            @Nullable Duration sinceSync,
            @Nullable ClusterReport report) {}

    private static final String RENEW = """
            update cluster set holder = ?, leased_until = clock_timestamp() + ? * interval '1s', report = ?::json,
                last_synced_at = greatest(last_synced_at, clock_timestamp() - ?::bigint * interval '1ms')
            where holder = ? or leased_until < clock_timestamp()
            """;

    private final JdbcTemplate jdbc;

    ClusterTable(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * Takes or keeps the lease, unless another replica has it.
     *
     * @param behind the age of the oldest change that is still to be copied; null if that is not known
     */
    public boolean renew(UUID replica, ClusterReport report, @Nullable Duration behind) {
        return jdbc.update(
                        RENEW,
                        replica,
                        LEASE.toSeconds(),
                        Json.write(report),
                        behind == null ? null : behind.toMillis(),
                        replica)
                == 1;
    }

    public void release(UUID replica) {
        jdbc.update("update cluster set leased_until = '-infinity' where holder = ?", replica);
    }

    /** Safe inside a draft's transaction. */
    public boolean isHeldBy(UUID replica) {
        return Boolean.TRUE.equals(jdbc.queryForObject(
                "select holder = ? and leased_until > clock_timestamp() from cluster", Boolean.class, replica));
    }

    Row read() {
        return requireNonNull(jdbc.queryForObject(
                "select leased_until > clock_timestamp() as leased, last_synced_at, clock_timestamp() as now, report from cluster",
                (row, index) -> {
                    Instant synced = Sql.optionalTime(row, "last_synced_at");
                    String report = row.getString("report");
                    return new Row(
                            row.getBoolean("leased"),
                            synced,
                            synced == null ? null : Duration.between(synced, Sql.time(row, "now")),
                            report == null ? null : Json.MAPPER.readValue(report, ClusterReport.class));
                }));
    }
}
