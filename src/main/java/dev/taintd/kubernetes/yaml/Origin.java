package dev.taintd.kubernetes.yaml;

/**
 * A place in the body.
 *
 * @param document counted from 1, leaving out the empty ones
 * @param line counted from the start of the body
 */
public record Origin(int document, int line) {

    @Override
    public String toString() {
        return "document " + document + ", line " + line;
    }
}
