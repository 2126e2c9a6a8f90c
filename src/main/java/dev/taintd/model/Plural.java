package dev.taintd.model;

/** Numbers of things in the sentences that people read. */
public final class Plural {
    private Plural() {}

    /** "1 node", "2 nodes". */
    public static String of(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
