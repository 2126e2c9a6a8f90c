package dev.taintd.kubernetes.api.reading;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.json.Json;
import dev.taintd.model.Ref;
import dev.taintd.problem.Violation;
import dev.taintd.store.feed.Position;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** Where a page of a list ends, and the snapshot that all its pages share. */
record ContinueToken(Position snapshot, Ref after) {

    /** @throws IllegalArgumentException with a message for the user */
    static ContinueToken parse(String token) {
        String[] parts = new String(Base64.getUrlDecoder().decode(token), StandardCharsets.UTF_8).split("/", -1);
        if (parts.length != 3 || !Json.isStorable(parts[1] + parts[2])) {
            throw new IllegalArgumentException(Violation.quote(token) + " is not the continue token of a list");
        }
        return new ContinueToken(Position.parse(parts[0]), new Ref(parts[1].isEmpty() ? null : parts[1], parts[2]));
    }

    String encode() {
        String text = String.join("/", snapshot.cursor(), requireNonNullElse(after.namespace(), ""), after.name());
        return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }
}
