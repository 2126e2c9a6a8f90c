package dev.taintd.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;

/** pg_dump and pg_restore from the PATH, on a test's database. */
public record PostgresClient(TestDatabase database) {

    public static boolean isInstalled() {
        try {
            Process version = new ProcessBuilder("pg_dump", "--version").start();
            return version.onExit().join().exitValue() == 0;
        } catch (IOException missing) {
            return false;
        }
    }

    /** What it prints. It must succeed. */
    public String run(String program, String... arguments) throws IOException {
        String address = database.url().replaceFirst("^jdbc:", "").replaceFirst("\\?.*", "");
        List<String> command =
                new ArrayList<>(List.of(program, "--dbname=" + address, "--username=" + database.username()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(Redirect.INHERIT);
        builder.environment().put("PGPASSWORD", database.password());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as("%s", command).isZero();
        return output;
    }
}
