package dev.taintd.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Leaves steps out of a failing story for as long as it still fails: first many at a time, and at last single ones. */
final class Shrinker {

    private Shrinker() {}

    static <T> List<T> shrink(List<T> story, Predicate<List<T>> fails, int maxTries) {
        List<T> shortest = story;
        int tries = 0;
        for (int length = story.size() / 2; length > 0 && tries < maxTries; ) {
            int sizeBefore = shortest.size();
            for (int end = shortest.size(); end > 0 && tries < maxTries; end -= length, tries++) {
                List<T> shorter = new ArrayList<>(shortest);
                shorter.subList(Math.max(0, end - length), end).clear();
                shortest = fails.test(shorter) ? shorter : shortest;
            }
            if (length > 1 || shortest.size() == sizeBefore) {
                length /= 2;
            }
        }
        return shortest;
    }
}
