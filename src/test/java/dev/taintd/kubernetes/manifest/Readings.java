package dev.taintd.kubernetes.manifest;

import dev.taintd.kubernetes.translation.Legacy;
import dev.taintd.kubernetes.translation.Translator;
import dev.taintd.store.draft.MemoryBudget;
import java.util.List;

/** The ways in which the routes read a body, for tests outside this package. */
public final class Readings {

    private Readings() {}

    public static List<Runnable> of(byte[] body) {
        return List.of(
                () -> read(body, ObjectKind.Use.APPLIED, Legacy.MIGRATE),
                () -> read(body, ObjectKind.Use.EVALUATED, Legacy.WARN));
    }

    private static void read(byte[] body, ObjectKind.Use call, Legacy legacy) {
        try (MemoryBudget.Lease lease = new MemoryBudget(200 << 20).lease()) {
            ManifestReader.read(body, call, new Translator("default", legacy), lease);
        }
    }
}
