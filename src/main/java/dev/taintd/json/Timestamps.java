package dev.taintd.json;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.module.SimpleModule;

/** RFC 3339 in UTC, always to the microsecond. A batch repeats the same few times, so conversions are remembered. */
public final class Timestamps {

    private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private record Formatted(Instant time, String text) {}

    /** Each pod of a turn may have its own time of creation, which is read, and then written again. */
    private static final int SLOTS = 4096;

    // Unsynchronised on purpose: an entry is immutable, and a lost one is only worked out again.
    private static final @Nullable Formatted[] BY_TIME = new Formatted[SLOTS];
    private static final @Nullable Formatted[] BY_TEXT = new Formatted[SLOTS];

    private Timestamps() {}

    public static SimpleModule module() {
        return new SimpleModule("timestamps")
                .addSerializer(Instant.class, new Writer())
                .addDeserializer(Instant.class, new Reader());
    }

    public static String format(Instant time) {
        int slot = Math.floorMod(time.getNano() / 1000 + time.getEpochSecond(), SLOTS);
        Formatted known = BY_TIME[slot];
        if (known == null || !known.time().equals(time)) {
            known = new Formatted(time, FORMAT.format(time));
            BY_TIME[slot] = known;
        }
        return known.text();
    }

    static Instant parse(String text) {
        int slot = Math.floorMod(text.hashCode(), SLOTS);
        Formatted known = BY_TEXT[slot];
        if (known == null || !known.text().equals(text)) {
            // Instant.parse would build a new formatter for each call.
            known = new Formatted(OffsetDateTime.parse(text).toInstant(), text);
            BY_TEXT[slot] = known;
        }
        return known.time();
    }

    private static final class Writer extends ValueSerializer<Instant> {
        @Override
        public void serialize(Instant time, JsonGenerator out, SerializationContext context) {
            out.writeString(format(time));
        }
    }

    private static final class Reader extends ValueDeserializer<Instant> {
        @Override
        public Instant deserialize(JsonParser in, DeserializationContext context) {
            return parse(in.getString());
        }
    }
}
