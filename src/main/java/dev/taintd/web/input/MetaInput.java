package dev.taintd.web.input;

import dev.taintd.access.Digests;
import dev.taintd.json.Json;
import dev.taintd.model.Meta;
import dev.taintd.model.Quantity;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.problem.Violation;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads names, labels, annotations and quantities. */
public final class MetaInput {

    /** Ignored in every body, so that an answer can be sent back. */
    public static final List<String> READ_ONLY =
            List.of("uid", "version", "createdAt", "manifest", "imports", "requestDigest");

    private static final int ANNOTATION_BYTES = 256 * 1024;

    private MetaInput() {}

    /**
     * @param path what the URL says: the body may repeat it and must not contradict it. Its name is empty when the
     *     URL names a collection.
     */
    public static Meta meta(Input in, Ref path) {
        Input name = in.get("name");
        agree(path.name().isEmpty() ? name.required() : name, path.name());
        if (path.namespace() != null) {
            agree(in.get("namespace"), path.namespace());
        }
        Ref ref = path.name().isEmpty() ? new Ref(path.namespace(), name.text(Syntax.NAME)) : path;
        return Meta.of(ref, labels(in.get("labels")), annotations(in.get("annotations")));
    }

    /**
     * With the uid that its creator has chosen, if any. A body with a version is an answer that is sent back, and its uid is
     * another resource's.
     *
     * @param request all that the call asks for, as it was read
     */
    public static Meta repeatable(Input in, Meta meta, Object request) {
        String uid = in.json().hasNonNull("version") ? "" : in.get("uid").text(Syntax.UID);
        return uid.isEmpty() || in.hasFaults() ? meta : meta.requested(uid, Digests.of(Stream.of(Json.write(request))));
    }

    public static List<String> readOnly(String... more) {
        return Stream.concat(READ_ONLY.stream(), Stream.of(more)).toList();
    }

    public static Map<String, String> labels(Input in) {
        return in.map(Syntax.KEY::accepts, value -> value.text(Syntax.VALUE));
    }

    public static Map<String, String> annotations(Input in) {
        Map<String, String> annotations = in.map(key -> Syntax.KEY.accepts(key.toLowerCase(Locale.ROOT)), Input::text);
        long bytes = 0;
        for (Map.Entry<String, String> entry : annotations.entrySet()) {
            bytes += entry.getKey().length() + entry.getValue().getBytes(StandardCharsets.UTF_8).length;
        }
        if (bytes > ANNOTATION_BYTES) {
            in.fault("may have at most " + ANNOTATION_BYTES + " bytes in all");
        }
        return annotations;
    }

    /** A quantity may be written as a string or as a number. */
    public static Map<String, Quantity> quantities(Input in) {
        return in.map(Syntax.KEY::accepts, amount -> {
            try {
                return Quantity.parse(
                        amount.json().isNumber()
                                ? amount.json().toString()
                                : amount.required().text());
            } catch (IllegalArgumentException wrong) {
                amount.fault(String.valueOf(wrong.getMessage()));
                return Quantity.parse("0");
            }
        });
    }

    private static void agree(Input field, String fromPath) {
        if (field.present() && !fromPath.isEmpty() && !field.text().equals(fromPath)) {
            field.fault("is " + Violation.quote(field.text()) + ", but the URL says " + Violation.quote(fromPath));
        }
    }
}
