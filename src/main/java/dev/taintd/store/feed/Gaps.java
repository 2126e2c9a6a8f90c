package dev.taintd.store.feed;

import java.util.List;

/** The numbers that the feed passed over after restores. */
public record Gaps(List<Gap> all) {
    /** @param position of the event that follows it */
    public record Gap(long position, long skipped) {}

    /** How many events follow one position, up to another. */
    public long eventsBetween(long after, long upTo) {
        return upTo
                - after
                - all.stream()
                        .filter(gap -> gap.position() > after && gap.position() <= upTo)
                        .mapToLong(Gap::skipped)
                        .sum();
    }

    public boolean anyFollows(long number) {
        return all.stream().anyMatch(gap -> gap.position() > number);
    }
}
