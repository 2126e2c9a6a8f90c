package dev.taintd.web;

import dev.taintd.json.Json;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.AbstractHttpMessageConverter;

/** Writes taintd's records whole, with their length, so that an answer leaves in one packet. */
final class JsonAnswers extends AbstractHttpMessageConverter<Record> {

    JsonAnswers() {
        super(MediaType.APPLICATION_JSON, MediaType.APPLICATION_PROBLEM_JSON);
    }

    @Override
    protected boolean supports(Class<?> type) {
        return type.isRecord() && type.getName().startsWith("dev.taintd.");
    }

    @Override
    public boolean canRead(Class<?> type, @Nullable MediaType mediaType) {
        return false;
    }

    @Override
    protected Record readInternal(Class<? extends Record> type, HttpInputMessage request) {
        throw new UnsupportedOperationException("bodies are read as a Payload");
    }

    @Override
    protected void writeInternal(Record answer, HttpOutputMessage response) throws IOException {
        byte[] json = Json.MAPPER.writeValueAsBytes(answer);
        response.getHeaders().setContentLength(json.length);
        response.getBody().write(json);
    }
}
