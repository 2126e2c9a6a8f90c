package dev.taintd.local.postgres;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder with PostgreSQL's server programs. */
record Installation(Path bin, int major) {

    static final int OLDEST_SUPPORTED = 15;

    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d+)");

    /** The servers installed on this machine, newest first. */
    static List<Installation> onThisMachine() {
        List<Path> folders = new ArrayList<>();
        Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .forEach(folder -> folders.add(Path.of(folder)));
        Optional.ofNullable(System.getenv("CONDA_PREFIX")).ifPresent(conda -> folders.add(Path.of(conda, "bin")));
        // Debian, the RPM packages and Homebrew keep their servers off the PATH.
        folders.addAll(binFolders("/usr/lib/postgresql", "*"));
        folders.addAll(binFolders("/usr", "pgsql-*"));
        for (String homebrew : List.of("/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew")) {
            folders.addAll(binFolders(homebrew + "/opt", "postgresql*"));
        }
        return folders.stream()
                .distinct()
                .flatMap(folder -> in(folder).stream())
                .sorted(Comparator.comparingInt(Installation::major).reversed())
                .toList();
    }

    /** Empty for a folder with client programs only, or with a server that cannot run here. */
    static Optional<Installation> in(Path folder) {
        Path bin = folder.toAbsolutePath();
        if (!Stream.of("initdb", "pg_ctl", "postgres").map(bin::resolve).allMatch(Files::isExecutable)) {
            return Optional.empty();
        }
        try {
            Command.Exited version = new Command(List.of(bin.resolve("postgres").toString(), "--version")).run();
            Matcher major = VERSION.matcher(version.output());
            return major.find()
                    ? Optional.of(new Installation(bin, Integer.parseInt(major.group(1))))
                    : Optional.empty();
        } catch (IOException cannotRun) {
            return Optional.empty();
        }
    }

    String program(String name) {
        return bin.resolve(name).toString();
    }

    private static List<Path> binFolders(String parent, String glob) {
        List<Path> found = new ArrayList<>();
        try (var children = Files.newDirectoryStream(Path.of(parent), glob)) {
            children.forEach(child -> found.add(child.resolve("bin")));
            return found;
        } catch (IOException notOnThisMachine) {
            return List.of();
        }
    }

    @Override
    public String toString() {
        return "PostgreSQL " + major + " in " + bin;
    }
}
