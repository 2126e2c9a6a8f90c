package dev.taintd.store.feed;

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
 * @param template null for an event that is stored whole
 */
public record StoredEvent(
        Event event, String data, @Nullable EventTemplate template) {

    private static final Pattern VALUE = Pattern.compile("(?<=\"(?:version|expiresAt)\":\")[0-9TZ:.-]+");

    public static StoredEvent whole(Event event) {
        return new StoredEvent(event, event.data(), null);
    }

    public static StoredEvent renewal(Event event) {
        Matcher values = VALUE.matcher(event.data());
        return new StoredEvent(
                event,
                Json.write(values.results().map(MatchResult::group).toList()),
                new EventTemplate(values.replaceAll(EventTemplate.GAP)));
    }

    Stream<EventTemplate.Copy> templateCopies() {
        long position = event.position().number();
        return template == null ? Stream.empty() : template.usedFor(position, position);
    }
}
