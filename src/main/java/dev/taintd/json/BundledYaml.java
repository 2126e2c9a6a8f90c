package dev.taintd.json;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.DeserializationFeature;

/** Reads taintd's own YAML resources. It has none of the limits that a user's document needs. */
public final class BundledYaml {

    private BundledYaml() {}

    /** @param file in the record's package */
    public static <T extends Record> T read(Class<T> type, String file) {
        try (InputStream yaml = requireNonNull(type.getResourceAsStream(file), file)) {
            Object tree = new Load(LoadSettings.builder()
                            .setMaxAliasesForCollections(Integer.MAX_VALUE)
                            .build())
                    .loadFromInputStream(yaml);
            return Json.MAPPER
                    .readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(Json.write(tree));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
