package dev.taintd.store.jdbc;

import java.util.ArrayList;
import java.util.List;

/** Cuts long lists into pieces of bounded size. */
public final class Chunks {

    private Chunks() {}

    public static <T> List<List<T>> of(List<T> all, int size) {
        List<List<T>> chunks = new ArrayList<>();
        for (int start = 0; start < all.size(); start += size) {
            chunks.add(all.subList(start, Math.min(all.size(), start + size)));
        }
        return chunks;
    }
}
