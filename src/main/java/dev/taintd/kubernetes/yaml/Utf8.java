package dev.taintd.kubernetes.yaml;

import dev.taintd.problem.ProblemType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Brings a body into UTF-8. It stays bytes, because a String of it could be twice the size. */
final class Utf8 {

    private Utf8() {}

    /** UTF-16 and UTF-32 are known by their byte order mark, as in Kubernetes. */
    static byte[] of(byte[] body) {
        boolean marked = body.length >= 4 && (isMark(body[0], body[1]) || (body[0] == 0 && isMark(body[2], body[3])));
        if (!marked) {
            return body;
        }
        ByteArrayOutputStream utf8 = new ByteArrayOutputStream(body.length / 2);
        try (Reader in = new YamlUnicodeReader(new ByteArrayInputStream(body));
                Writer out = new OutputStreamWriter(utf8, StandardCharsets.UTF_8)) {
            in.transferTo(out);
        } catch (IOException malformed) {
            throw ProblemType.UNREADABLE.because("the body starts as UTF-16 or UTF-32 but does not go on so");
        }
        return utf8.toByteArray();
    }

    /** The offset of the first byte that is not UTF-8, or the length if all are. */
    static int validLength(byte[] text) {
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(text);
        CharBuffer discarded = CharBuffer.allocate(8192);
        CoderResult result;
        do {
            result = decoder.decode(in, discarded.clear(), true);
        } while (result.isOverflow());
        return in.position();
    }

    private static boolean isMark(byte one, byte other) {
        return (one == (byte) 0xFF && other == (byte) 0xFE) || (one == (byte) 0xFE && other == (byte) 0xFF);
    }
}
