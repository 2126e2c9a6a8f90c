package dev.taintd.manifest.document;

/** The size that a body would have with its aliases written out. */
final class Swelling {

    private long size;

    Swelling(int bodyBytes) {
        this.size = bodyBytes;
    }

    void add(long characters, int line) {
        size += characters;
        if (size > Limits.BODY_BYTES) {
            throw Flaw.tooLarge(line, "aliases swell the body past " + (Limits.BODY_BYTES >> 20) + " MiB");
        }
    }
}
