package dev.taintd.kubernetes.yaml;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Splits a body at its document markers before any parsing, as kubectl does, so that YAML and JSON may alternate. */
final class Sections {

    private static final byte[] BYTE_ORDER_MARK = bytes("\uFEFF");
    private static final byte[] DOCUMENT_START = bytes("---");
    private static final byte[] DOCUMENT_END = bytes("...");
    private static final byte[] VERSION_DIRECTIVE = bytes("%YAML");

    private final byte[] text;
    private final int validLength;
    private int lineStart;
    private int line = 1;

    Sections(byte[] body) {
        this.text = Utf8.of(body);
        this.validLength = Utf8.validLength(text);
    }

    /** The next section that holds more than comments; null at the end. */
    @Nullable
    Section next() {
        Section section = null;
        while (lineStart < text.length) {
            // Files that were joined by cat keep their marks.
            int from = startsWith(lineStart, BYTE_ORDER_MARK) ? lineStart + BYTE_ORDER_MARK.length : lineStart;
            boolean marker = isWord(from, DOCUMENT_START) || isWord(from, DOCUMENT_END);
            if (marker && section != null) {
                return section;
            }
            int end = endOfLine(from);
            int content = marker ? from + DOCUMENT_START.length : from;
            if (section == null && hasContent(content, end) && !isWord(from, VERSION_DIRECTIVE)) {
                section = new Section(text, content, end, line);
            } else if (section != null && continuesDocument(content, end)) {
                section = new Section(text, section.start(), end, section.firstLine());
            }
            lineStart = end;
            line++;
        }
        return section;
    }

    /** Just past the line's break, which is LF, CRLF or CR. */
    private int endOfLine(int from) {
        for (int at = from; at < text.length; at++) {
            byte b = text[at];
            if (at == validLength) {
                throw DocumentException.unreadable(
                        line, "the text is not UTF-8: save it as UTF-8, or as UTF-16 with a byte order mark");
            }
            if (b == 0) {
                throw DocumentException.unreadable(
                        line, "the text holds a NUL character (UTF-16 needs a byte order mark)");
            }
            if (b == '\n' || (b == '\r' && (at + 1 == text.length || text[at + 1] != '\n'))) {
                return at + 1;
            }
        }
        return text.length;
    }

    private boolean hasContent(int from, int end) {
        int first = firstVisible(from, end);
        return first < end && text[first] != '#';
    }

    /** An indented '#' may be a line of a block scalar. */
    private boolean continuesDocument(int from, int end) {
        return firstVisible(from, end) < end && text[from] != '#';
    }

    private int firstVisible(int from, int end) {
        int at = from;
        while (at < end && isBlank(text[at])) {
            at++;
        }
        return at;
    }

    private boolean isWord(int at, byte[] word) {
        int after = at + word.length;
        return startsWith(at, word) && (after == text.length || isBlank(text[after]));
    }

    private boolean startsWith(int at, byte[] prefix) {
        return Arrays.equals(text, at, Math.min(at + prefix.length, text.length), prefix, 0, prefix.length);
    }

    private static boolean isBlank(byte b) {
        return b == ' ' || b == '\t' || b == '\r' || b == '\n';
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
