package dev.taintd.store.feed;

import dev.taintd.access.Digests;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The text that the data of many events have in common, with gaps for what differs. It is stored once, and each event's
 * row keeps only a JSON array of the strings that fill the gaps.
 *
 * @param id 128 bits in hex, which PostgreSQL reads as a uuid
 */
public record EventTemplate(String id, String text) {

    /** JSON never holds this character unescaped. */
    public static final String GAP = "\u0001";

    /** A template is stored once for each stretch of so many events, and is pruned with the last of them. */
    static final long EVENTS_PER_ERA = 1 << 17;

    /** One row of the table of templates. */
    public record Copy(long era, EventTemplate template) {}

    public EventTemplate(String text) {
        this(Digests.of(Stream.of(text)), text);
    }

    /** The copies that the events from one position through another need. */
    public Stream<Copy> usedFor(long first, long last) {
        return LongStream.rangeClosed(first / EVENTS_PER_ERA, last / EVENTS_PER_ERA)
                .mapToObj(era -> new Copy(era, this));
    }

    /** @param values one for each gap */
    public String fill(String... values) {
        StringBuilder data = new StringBuilder();
        int from = 0;
        for (String value : values) {
            int gap = text.indexOf(GAP, from);
            data.append(text, from, gap).append(value);
            from = gap + GAP.length();
        }
        return data.append(text, from, text.length()).toString();
    }
}
