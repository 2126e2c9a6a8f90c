package dev.taintd.kubernetes.api.protocol;

import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One level of the protobuf wire format. A field that is absent reads as empty. */
final class ProtobufMessage {

    private static final int VARINT = 0;
    private static final int LENGTH_DELIMITED = 2;

    private final Map<Long, List<byte[]>> delimited = new HashMap<>();
    private final Map<Long, Long> numbers = new HashMap<>();

    private ProtobufMessage() {}

    static ProtobufMessage parse(byte[] bytes) {
        ProtobufMessage message = new ProtobufMessage();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        while (in.hasRemaining()) {
            long tag = varint(in);
            switch ((int) (tag & 7)) {
                case VARINT -> message.numbers.put(tag >>> 3, varint(in));
                case LENGTH_DELIMITED ->
                    message.delimited
                            .computeIfAbsent(tag >>> 3, field -> new ArrayList<>())
                            .add(take(in, varint(in)));
                default -> throw malformed();
            }
        }
        return message;
    }

    static ProblemException malformed() {
        return ProblemType.UNREADABLE.because("the body is not a Kubernetes protobuf message");
    }

    boolean flag(long field) {
        return numbers.getOrDefault(field, 0L) != 0;
    }

    String text(long field) {
        return new String(last(field), StandardCharsets.UTF_8);
    }

    List<String> texts(long field) {
        return all(field).stream()
                .map(bytes -> new String(bytes, StandardCharsets.UTF_8))
                .toList();
    }

    ProtobufMessage message(long field) {
        return parse(last(field));
    }

    Stream<ProtobufMessage> messages(long field) {
        return all(field).stream().map(ProtobufMessage::parse);
    }

    private List<byte[]> all(long field) {
        return delimited.getOrDefault(field, List.of());
    }

    private byte[] last(long field) {
        List<byte[]> values = all(field);
        return values.isEmpty() ? new byte[0] : values.get(values.size() - 1);
    }

    private static long varint(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && in.hasRemaining(); shift += 7) {
            byte next = in.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw malformed();
    }

    private static byte[] take(ByteBuffer in, long length) {
        if (length < 0 || length > in.remaining()) {
            throw malformed();
        }
        byte[] bytes = new byte[(int) length];
        in.get(bytes);
        return bytes;
    }
}
