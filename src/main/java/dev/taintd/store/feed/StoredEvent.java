package dev.taintd.store.feed;

import dev.taintd.access.Digests;
import dev.taintd.json.Json;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An event as its row has it. Renewals are the commonest events, and each repeats a whole node. So a renewal's row keeps
 * only the versions and expiries, and shares the rest of its text with the node's other renewals.
 *
 * @param template the shared text, with a gap for each value; null for an event that is stored whole
 */
public record StoredEvent(
        Event event, String data, @Nullable String template) {

    /** A template is stored once for each stretch of so many events, and is pruned with the last of them. */
    static final long EVENTS_PER_ERA = 1 << 17;

    /** JSON never holds this character unescaped. */
    private static final String GAP = "\u0001";

    private static final Pattern VALUE = Pattern.compile("(?<=\"(?:version|expiresAt)\":\")[0-9TZ:.-]+");

    public static StoredEvent whole(Event event) {
        return new StoredEvent(event, event.data(), null);
    }

    public static StoredEvent renewal(Event event) {
        Matcher values = VALUE.matcher(event.data());
        return new StoredEvent(
                event, Json.write(values.results().map(MatchResult::group).toList()), values.replaceAll(GAP));
    }

    /** The event's data, letter for letter. */
    static String restore(@Nullable String template, String data) {
        if (template == null) {
            return data;
        }
        String[] values = Json.MAPPER.readValue(data, String[].class);
        String[] parts = template.split(GAP, -1);
        StringBuilder text = new StringBuilder(parts[0]);
        for (int index = 0; index < values.length; index++) {
            text.append(values[index]).append(parts[index + 1]);
        }
        return text.toString();
    }

    long era() {
        return event.position().number() / EVENTS_PER_ERA;
    }

    /** 128 bits in hex, which PostgreSQL reads as a uuid. */
    @Nullable
    String templateId() {
        return template == null ? null : Digests.of(Stream.of(template));
    }
}
