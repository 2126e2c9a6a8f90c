package dev.taintd.support;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** PostgreSQL's client programs on a test's database. They must be of the server's version, as others refuse it or its dumps. */
public record PostgresClient(TestDatabase database) {
    /** What a script printed, with those programs on its PATH and the database in its PG variables. */
    public String run(String script, Path folder) throws IOException {
        URI address = URI.create(database.url().replaceFirst("^jdbc:", ""));
        return Programs.bash(
                script,
                folder,
                Map.of(
                        "PATH",
                        programs() + File.pathSeparator + System.getenv("PATH"),
                        "PGHOST",
                        address.getHost(),
                        "PGPORT",
                        Integer.toString(address.getPort() < 0 ? 5432 : address.getPort()),
                        "PGDATABASE",
                        address.getPath().substring(1),
                        "PGUSER",
                        database.username(),
                        "PGPASSWORD",
                        database.password()));
    }

    private Path programs() throws IOException {
        String major = database.value("select current_setting('server_version_num')::int / 10000");
        for (String dump : Stream.concat(
                        Stream.of("/usr/lib/postgresql/" + major + "/bin/pg_dump"), Programs.onPath("pg_dump"))
                .toList()) {
            if (Files.isExecutable(Path.of(dump))
                    && Programs.run(new ProcessBuilder(dump, "--version")).contains("(PostgreSQL) " + major + ".")) {
                return Path.of(dump).getParent();
            }
        }
        return Assumptions.abort("the client programs of PostgreSQL " + major + " are not on the PATH");
    }
}
