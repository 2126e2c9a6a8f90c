package dev.taintd.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The jar unpacked, with an archive of its classes. Tests start it dozens of times, and this halves each start. */
final class QuickStart {
    private static final List<String> BRIEF = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xlog:disable");
    private static List<String> options;

    private QuickStart() {}

    /** The JVM's options, up to and including the jar. */
    static synchronized List<String> of(Path jar) {
        if (options == null) {
            Path folder = jar.resolveSibling("unpacked");
            String unpacked = folder.resolve(jar.getFileName()).toString();
            Path archive = folder.resolve("classes.jsa");
            java(List.of(
                    "-Djarmode=tools",
                    "-jar",
                    jar.toString(),
                    "extract",
                    "--force",
                    "--destination",
                    folder.toString()));
            java(Stream.concat(
                            Stream.of(
                                    "-XX:ArchiveClassesAtExit=" + archive,
                                    "-Dspring.context.exit=onRefresh",
                                    "-jar",
                                    unpacked),
                            TestDatabase.create().arguments().stream())
                    .toList());
            options = Stream.concat(BRIEF.stream(), Stream.of("-XX:SharedArchiveFile=" + archive, "-jar", unpacked))
                    .toList();
        }
        return options;
    }

    private static void java(List<String> arguments) {
        List<String> command = Stream.of(List.of(RunningJar.JAVA), BRIEF, arguments)
                .flatMap(List::stream)
                .toList();
        try {
            Programs.run(new ProcessBuilder(command).redirectErrorStream(true));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
