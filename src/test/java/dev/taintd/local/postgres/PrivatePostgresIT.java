package dev.taintd.local.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.taintd.support.RunningJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the private database does not run there")
class PrivatePostgresIT {

    @Test
    void theJarKeepsItsDataOverAKillAndNeverLeavesAServerBehind(@TempDir Path dataDir) throws IOException {
        // On a machine without PostgreSQL the jar runs on what a Maven run left in the directory.
        if (Installation.onThisMachine().stream().allMatch(found -> found.major() < Installation.OLDEST_SUPPORTED)) {
            BundledBinaries.in(dataDir.resolve("binaries"));
        }
        Path pidFile = dataDir.resolve("postgres/postmaster.pid");

        try (RunningJar jar = RunningJar.with("--taintd.data-dir=" + dataDir).start()) {
            jar.api().post("/v1/nodes", "{\"name\": \"kept\"}").ok();
            assertThat(pidFile).exists();
            assertThatThrownBy(() -> PrivatePostgres.start(PostgresSettings.in(dataDir)))
                    .hasMessageContaining("in use by another taintd");

            jar.kill();
            await().atMost(Duration.ofMinutes(1)).until(() -> Files.notExists(pidFile));

            jar.start();
            jar.api().get("/v1/nodes/kept").ok();

            jar.stop();
            assertThat(pidFile).doesNotExist();
            assertThat(jar.log()).contains("Graceful shutdown complete").doesNotContain("still running after timeout");
        }
    }
}
