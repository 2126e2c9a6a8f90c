package dev.taintd.web;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import tools.jackson.databind.json.JsonMapper;

/** Sends a small answer with its length. Without one it would be chunked, which takes a second write to the socket. */
final class WholeJsonConverter extends JacksonJsonHttpMessageConverter {

    private static final int MAX_BUFFERED_BYTES = 32 << 10;

    WholeJsonConverter(JsonMapper mapper) {
        super(mapper);
    }

    @Override
    protected void writeInternal(
            Object answer, ResolvableType type, HttpOutputMessage response, @Nullable Map<String, Object> hints)
            throws IOException {
        Buffered buffered = new Buffered(response);
        super.writeInternal(answer, type, buffered, hints);
        buffered.finish();
    }

    /** Keeps the body back until it ends, or turns out to be large. */
    private static final class Buffered extends OutputStream implements HttpOutputMessage {

        private final HttpOutputMessage response;
        private @Nullable ByteArrayOutputStream kept = new ByteArrayOutputStream(0);

        Buffered(HttpOutputMessage response) {
            this.response = response;
        }

        @Override
        public HttpHeaders getHeaders() {
            return response.getHeaders();
        }

        @Override
        public OutputStream getBody() {
            return this;
        }

        @Override
        public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (kept != null && kept.size() + length > MAX_BUFFERED_BYTES) {
                kept.writeTo(response.getBody());
                kept = null;
            }
            (kept == null ? response.getBody() : kept).write(bytes, offset, length);
        }

        void finish() throws IOException {
            if (kept != null) {
                response.getHeaders().setContentLength(kept.size());
                kept.writeTo(response.getBody());
            }
        }
    }
}
