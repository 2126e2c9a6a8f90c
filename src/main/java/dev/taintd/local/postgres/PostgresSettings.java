package dev.taintd.local.postgres;

import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Where and how the private server runs. Ignored when {@code spring.datasource.url} is set.
 *
 * @param dataDir holds the database, its password and its log
 */
@Validated
@ConfigurationProperties("taintd")
public record PostgresSettings(
        @DefaultValue("taintd-data") String dataDir,
        @DefaultValue @Valid Server postgres) {

    /**
     * The server itself.
     *
     * @param binDir the folder with initdb, pg_ctl and postgres; searched for when left out
     * @param port on 127.0.0.1; 0 takes a free one
     * @param parameters PostgreSQL's own settings, such as {@code shared_buffers}
     */
    public record Server(
            @Nullable String binDir,
            @DefaultValue("0") @Min(0) @Max(65_535) int port,
            @DefaultValue Map<String, String> parameters) {}

    public static PostgresSettings in(Path dataDir) {
        return new PostgresSettings(dataDir.toString(), new Server(null, 0, Map.of()));
    }
}
