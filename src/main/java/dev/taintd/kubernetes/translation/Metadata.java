package dev.taintd.kubernetes.translation;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.json.Json;
import dev.taintd.model.Meta;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.problem.ProblemException;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An object's {@code metadata}. What the API server fills in, such as uid and managedFields, is passed over. */
final class Metadata {

    private static final int MAX_ANNOTATION_LENGTH = 256 * 1024;

    private final Input in;
    private final Input annotations;

    Metadata(Input object) {
        this.in = object.get("metadata");
        this.annotations = in.get("annotations");
    }

    Meta clusterScoped() {
        return meta(null);
    }

    Meta namespaced(String defaultNamespace) {
        return meta(requireNonNullElse(in.get("namespace").optionalText(Syntax.NAMESPACE), defaultNamespace));
    }

    Map<String, String> labels() {
        return MetaInput.labels(in.get("labels"));
    }

    Input annotations() {
        return annotations;
    }

    boolean beingDeleted() {
        return in.get("deletionTimestamp").present();
    }

    /** Reads an annotation whose text is a JSON list. Its faults are laid at the annotation, by name. */
    static <T> List<T> listInAnnotation(Input annotations, String name, Function<Input, List<T>> reader) {
        Input annotation = annotations.get(name);
        String text = annotation.json().isString() ? annotation.text() : "";
        // One of another type or past the size limit is refused where all annotations are read.
        if (text.isBlank() || text.length() > MAX_ANNOTATION_LENGTH) {
            return List.of();
        }
        try {
            return Input.read(Json.parse(text.getBytes(StandardCharsets.UTF_8)), reader);
        } catch (ProblemException malformed) {
            String cause = malformed.faults().isEmpty() ? "it is not a JSON list" : malformed.detail();
            annotation.fault("the annotation " + name + " is malformed: " + cause);
            return List.of();
        }
    }

    private Meta meta(@Nullable String namespace) {
        Ref ref = new Ref(namespace, in.get("name").required().text(Syntax.NAME));
        return Meta.of(ref, labels(), MetaInput.annotations(annotations));
    }
}
