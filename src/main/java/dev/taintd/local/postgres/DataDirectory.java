package dev.taintd.local.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.diagnostics.FailureAnalyzedException;

/** The folder {@code taintd.data-dir}, held by one taintd at a time through a lock that dies with its process. */
final class DataDirectory implements AutoCloseable {

    /** Closing any channel on a file drops the whole process's lock on it, so a second one must never be opened. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private static final SecureRandom RANDOM = new SecureRandom();

    private final Path root;
    private final FileChannel lock;

    private DataDirectory(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    static DataDirectory hold(Path path) throws IOException {
        Path root = (Files.isDirectory(path) ? path : Files.createDirectories(path)).toRealPath();
        if (!HELD_HERE.add(root)) {
            throw inUse(root, "another taintd");
        }
        try {
            return new DataDirectory(root, lock(root));
        } catch (IOException | RuntimeException e) {
            HELD_HERE.remove(root);
            throw e;
        }
    }

    private static FileChannel lock(Path root) throws IOException {
        FileChannel channel = FileChannel.open(root.resolve("taintd.lock"), CREATE, WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            throw inUse(root, "another taintd");
        }
        return channel;
    }

    static FailureAnalyzedException inUse(Path root, String user) {
        return new FailureAnalyzedException(
                "The data directory %s is in use by %s.".formatted(root, user),
                "Stop it, or choose another taintd.data-dir. Replicas share a database through spring.datasource.url.");
    }

    Path root() {
        return root;
    }

    Path cluster() {
        return root.resolve("postgres");
    }

    Path binaries() {
        return root.resolve("binaries");
    }

    Path passwordFile() {
        return root.resolve("password");
    }

    /** The major version that wrote the database; empty while there is none. */
    OptionalInt major() throws IOException {
        if (Files.notExists(cluster())) {
            return OptionalInt.empty();
        }
        String version = Files.readString(cluster().resolve("PG_VERSION")).strip();
        return OptionalInt.of(Integer.parseInt(version.replaceFirst("\\..*", "")));
    }

    String password() throws IOException {
        return Files.readString(passwordFile()).strip();
    }

    void createPassword() throws IOException {
        byte[] secret = new byte[24];
        RANDOM.nextBytes(secret);
        Files.deleteIfExists(passwordFile());
        var ownerOnly = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
        try (FileChannel file = FileChannel.open(passwordFile(), Set.of(CREATE_NEW, WRITE, SYNC), ownerOnly)) {
            file.write(ByteBuffer.wrap(HexFormat.of().formatHex(secret).getBytes(UTF_8)));
        }
    }

    /** Puts a finished database in its place, for good. */
    void adopt(Path draft) throws IOException {
        Files.move(draft, cluster());
        try (FileChannel entries = FileChannel.open(root)) {
            entries.force(true);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
        HELD_HERE.remove(root);
    }
}
