package dev.taintd.kubernetes.yaml;

/**
 * The text between two document markers, without the comments and blank lines around it. It is one YAML document, or
 * JSON values one after another.
 *
 * @param text the whole body, in UTF-8
 */
@SuppressWarnings("ArrayRecordComponent") // A view of the body, which is too large to copy.
record Section(byte[] text, int start, int end, int firstLine) {

    int length() {
        return end - start;
    }

    /** Flow-style YAML starts the same way, so only parsing tells for sure. */
    boolean startsLikeJson() {
        int at = start;
        while (at < end - 1 && (text[at] == ' ' || text[at] == '\t')) {
            at++;
        }
        return text[at] == '{' || text[at] == '[';
    }
}
