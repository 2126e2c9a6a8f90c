package dev.taintd.kubernetes.yaml;

/** The size that a body would have with its aliases written out. */
final class AliasExpansion {

    private long size;

    AliasExpansion(int bodyBytes) {
        this.size = bodyBytes;
    }

    void add(long characters, int line) {
        size += characters;
        if (size > Limits.BODY_BYTES) {
            throw DocumentException.tooLarge(line, "aliases swell the body past " + (Limits.BODY_BYTES >> 20) + " MiB");
        }
    }
}
