package dev.taintd.store.schema;

import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;

/** Stops the start on a database that would fail later, in the middle of a migration or on somebody's write. */
final class DatabaseCheck {

    /** Each row is a fault and the line that mends it. SQL_ASCII keeps any bytes as they are. */
    private static final String FAULTS = """
            select format('Its encoding is %s, which cannot hold all text. Make a database with, and restore a dump into it:',
                          current_setting('server_encoding')),
                   format('create database %I owner %I encoding ''UTF8'' template template0 locale ''C'';',
                          current_database() || '_utf8', current_user)
            where current_setting('server_encoding') not in ('UTF8', 'SQL_ASCII')
            union all
            select 'A migration needs temporary tables. As an administrator, run:',
                   format('grant temporary on database %I to %I;', current_database(), current_user)
            where :migrating and to_regclass('hold') is null and not has_database_privilege(current_database(), 'temporary')
            union all
            select 'A migration needs to create tables. As an administrator, run in this database:',
                   format('grant usage, create on schema %I to %I;', coalesce(current_schema(), 'public'), current_user)
            where :migrating and not coalesce(has_schema_privilege(current_schema(), 'create'), false)
            union all
            select 'Its tables belong to another role. As an administrator, run in this database:',
                   string_agg(format('alter table %I owner to %I;', relname, current_user), ' ' order by relname)
            from pg_class
            where relkind = 'r' and relnamespace = to_regnamespace(quote_ident(current_schema())) and relname = any (:tables)
              and case when :migrating then not pg_has_role(relowner, 'usage')
                       else not (select bool_and(has_table_privilege(pg_class.oid, privilege))
                                 from unnest('{select,insert,update,delete}'::text[]) as privilege) end
            having count(*) > 0
            """;

    /** The schema may hold other people's tables too. */
    static final List<String> TABLES = List.of(
            "alert",
            "backlog",
            "cluster",
            "event",
            "event_template",
            "feed",
            "feed_gap",
            "flyway_schema_history",
            "heartbeat",
            "hold",
            "node",
            "pace",
            "pod",
            "resource",
            "service_period",
            "webhook_delivery");

    private DatabaseCheck() {}

    static void require(JdbcTemplate jdbc, boolean migrating) {
        List<String> faults = new NamedParameterJdbcTemplate(jdbc)
                .query(
                        FAULTS,
                        Map.of("migrating", migrating, "tables", TABLES.toArray(String[]::new)),
                        (row, index) -> row.getString(1) + "\n\n    " + row.getString(2));
        if (!faults.isEmpty()) {
            throw new InvalidConfigurationPropertyValueException(
                    "spring.datasource.url",
                    "the database " + jdbc.queryForObject("select current_database()", String.class),
                    String.join("\n\n", faults));
        }
    }
}
