package dev.taintd.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Programs;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Takes from PostgreSQL what it needs to serve, until closed. */
final class Shortages {
    interface Shortage extends AutoCloseable {
        @Override
        void close() throws IOException, SQLException;
    }

    private static final String TOO_MANY_CONNECTIONS = "53300";

    private Shortages() {}

    /** Moves the events onto a small file system, and fills that. A user who may not mount gets the same error from a trigger. */
    static Shortage ofDisk(TestDatabase database) throws IOException {
        Path disk = Files.createTempDirectory("taintd-disk-");
        String mount =
                "mount -t tmpfs -o size=512m,mode=700,uid=$(ls -ldn '%s' | awk '{print $3}') tmpfs '%s' && echo mounted || true"
                        .formatted(database.value("show data_directory"), disk);
        if (!Programs.bash(mount, disk.getParent(), Map.of()).equals("mounted\n")) {
            Files.delete(disk);
            System.out.println("No file system can be mounted here, so a trigger stands in for the full disk");
            database.execute("""
                    create function full_disk() returns trigger language plpgsql as 'begin raise disk_full; end';
                    create trigger full_disk before insert on event execute function full_disk()""");
            return () -> database.execute("drop function full_disk cascade");
        }
        database.execute("create tablespace small location '" + disk + "'");
        database.execute("alter table event set tablespace small");
        Programs.bash("cat /dev/zero >filler || true", disk, Map.of());
        return () -> {
            Files.delete(disk.resolve("filler"));
            database.execute("alter table event set tablespace pg_default");
            database.execute("drop tablespace small");
            // Or the next recovery would look for it.
            database.execute("checkpoint");
            Programs.bash("umount --lazy '%1$s' && rmdir '%1$s'".formatted(disk), disk.getParent(), Map.of());
        };
    }

    /** Takes every connection that the server has left. */
    static Shortage ofConnections(TestDatabase database) {
        List<Connection> taken = new ArrayList<>();
        try {
            while (true) {
                taken.add(database.connect());
            }
        } catch (SQLException refused) {
            assertThat(refused.getSQLState()).isEqualTo(TOO_MANY_CONNECTIONS);
        }
        return () -> {
            for (Connection connection : taken) {
                connection.close();
            }
        };
    }
}
