package dev.taintd.local.postgres;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.FailureAnalyzedException;

/**
 * The system user that the server runs as: taintd's own, unless that is root, which PostgreSQL refuses to be.
 *
 * @param uid null for taintd's own user
 * @param launcher the words that run a program as this user
 */
record Account(@Nullable Integer uid, List<String> launcher) {

    /**
     * The user may have no way through to the files, under /root for one. It then keeps the weakest capability that
     * lets it pass; containers usually grant only the last.
     */
    private static final List<String> CAPABILITIES = List.of("-all", "-all,+dac_read_search", "-all,+dac_override");

    static Account toRun(Installation installation, Path dataDir) throws IOException {
        if (id("-u").orElseThrow(() -> new IOException("`id -u` failed")) != 0) {
            return new Account(null, List.of());
        }
        String user = id("-u", "postgres").isPresent() ? "postgres" : "nobody";
        Optional<Integer> uid = id("-u", user);
        Optional<Integer> gid = id("-g", user);
        if (uid.isPresent() && gid.isPresent()) {
            for (String capabilities : CAPABILITIES) {
                Account account = new Account(uid.get(), setpriv(uid.get(), gid.get(), capabilities));
                if (account.reaches(dataDir.toString()) && account.reaches(installation.program("postgres"))) {
                    return account;
                }
            }
        }
        throw new FailureAnalyzedException(
                "PostgreSQL does not run as root, and setpriv could not run it as %s on %s.".formatted(user, dataDir),
                "Run taintd as a plain user, or install util-linux and choose a taintd.data-dir that %s can enter."
                        .formatted(user));
    }

    List<String> words(String... program) {
        return Stream.concat(launcher.stream(), Stream.of(program)).toList();
    }

    /** Makes this user the owner of a file or a tree. */
    void take(Path root) throws IOException {
        if (uid == null || uid.equals(Files.getAttribute(root, "unix:uid"))) {
            return;
        }
        try (Stream<Path> tree = Files.walk(root)) {
            // The root comes last, so that an interrupted handover is taken up again.
            for (Path path : tree.skip(1).toList()) {
                Files.setAttribute(path, "unix:uid", uid, LinkOption.NOFOLLOW_LINKS);
            }
        }
        Files.setAttribute(root, "unix:uid", uid);
    }

    private boolean reaches(String path) {
        return new Command(words("test", "-x", path)).succeeds();
    }

    private static List<String> setpriv(int uid, int gid, String capabilities) {
        List<String> words = new ArrayList<>(
                List.of("setpriv", "--reuid=" + uid, "--regid=" + gid, "--clear-groups", "--no-new-privs"));
        if (capabilities.contains("+")) {
            // Without the secure bit access(2), which initdb relies on, would disregard the capability.
            words.addAll(List.of(
                    "--securebits=+no_setuid_fixup", "--inh-caps=" + capabilities, "--ambient-caps=" + capabilities));
        }
        return List.copyOf(words);
    }

    private static Optional<Integer> id(String... arguments) throws IOException {
        Command.Exited outcome =
                new Command(Stream.concat(Stream.of("id"), Stream.of(arguments)).toList()).run();
        return outcome.succeeded() ? Optional.of(Integer.parseUnsignedInt(outcome.output())) : Optional.empty();
    }
}
