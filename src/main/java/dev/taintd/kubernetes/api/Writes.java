package dev.taintd.kubernetes.api;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Call;
import dev.taintd.json.Json;
import dev.taintd.kubernetes.api.kinds.Editable;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Bodies;
import dev.taintd.kubernetes.api.protocol.FieldValidation;
import dev.taintd.kubernetes.api.protocol.Preconditions;
import dev.taintd.kubernetes.api.protocol.Replies;
import dev.taintd.kubernetes.api.protocol.Status;
import dev.taintd.kubernetes.api.protocol.WriteOptions;
import dev.taintd.kubernetes.translation.GeneratedNames;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.web.Payload;
import dev.taintd.web.input.Input;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers POST, PUT, PATCH and DELETE, for any kind. An object is read and changed in one turn of the write lane. */
@Component
class Writes {

    private final Store store;

    Writes(Store store) {
        this.store = store;
    }

    <T> void create(Editable<T> kind, Target collection, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Call call = WriteOptions.of(request).call();
        ObjectNode object = Bodies.object(request, kind.resource().kind());
        Target target = collection.member(request, GeneratedNames.of(object.path("metadata")));
        Ref ref = target.ref();
        kind.requireWriter(call.caller(), ref);
        List<String> unknown = FieldValidation.of(request).prune(object, kind.resource());
        target.claim(object);
        Editable.Stored<T> outcome;
        try {
            outcome = write(call, target, draft -> kind.create(draft, object));
        } catch (ProblemException refused) {
            throw refused.type() == ProblemType.ALREADY_EXISTS ? kind.resource().alreadyExists(ref.name()) : refused;
        }
        answer(response, 201, kind, outcome.warning(unknown), call.dryRun() ? "" : null);
    }

    <T> void replace(Editable<T> kind, Target target, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        ObjectNode object = Bodies.object(request, kind.resource().kind());
        update(
                kind,
                target,
                new Bodies.ObjectPatch(MissingNode.getInstance(), shown -> object.deepCopy()),
                request,
                response);
    }

    <T> void patch(Editable<T> kind, Target target, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        update(kind, target, Bodies.patch(request), request, response);
    }

    <T> void delete(Editable<T> kind, Target target, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        WriteOptions options = WriteOptions.of(request, Bodies.read(request));
        T last = write(options.call(), target, draft -> {
            T stored = current(kind, draft, target.ref());
            options.preconditions().require(kind.resource(), kind.meta(stored));
            kind.delete(draft, stored, options);
            return stored;
        });
        // Generated clients expect the object back for a pod, and a Status for the other kinds.
        Replies.send(
                response,
                200,
                kind.resource() == ApiResource.PODS
                        ? kind.show(last)
                        : Status.deleted(kind.resource(), kind.meta(last)));
    }

    private <T> void update(
            Editable<T> kind,
            Target target,
            Bodies.ObjectPatch patch,
            HttpServletRequest request,
            HttpServletResponse response)
            throws IOException {
        record Updated<U>(String formerVersion, Editable.Stored<U> outcome) {}
        Call call = WriteOptions.of(request).call();
        FieldValidation validation = FieldValidation.of(request);
        String command = requireNonNullElse(request.getHeader("Kubectl-Command"), "");
        Updated<T> updated = write(call, target, draft -> {
            T stored = current(kind, draft, target.ref());
            ObjectNode shown = kind.show(stored);
            if (!(patch.change().apply(command.equals("kubectl apply") ? kind.baseForApply(stored) : shown)
                    instanceof ObjectNode wanted)) {
                throw ProblemException.invalid("", "the patch must leave an object");
            }
            if (Json.MAPPER.writeValueAsBytes(wanted).length > Payload.MAX_BYTES) {
                throw ProblemType.TOO_LARGE.because("the object would grow past 1 MiB");
            }
            List<String> unknown = validation.prune(wanted, kind.resource());
            target.claim(wanted);
            Input.read(wanted.path("metadata"), Preconditions::of).require(kind.resource(), kind.meta(stored));
            return new Updated<>(
                    kind.meta(stored).version(),
                    kind.update(draft, stored, new Editable.Edit(shown, wanted, patch.json(), command))
                            .warning(unknown));
        });
        answer(response, 200, kind, updated.outcome(), call.dryRun() ? updated.formerVersion() : null);
    }

    private <R> R write(Call call, Target target, Function<Draft, R> command) {
        return store.write(call, target.resource() == ApiResource.PODS ? target.ref() : null, command);
    }

    private static <T> T current(Editable<T> kind, Draft draft, Ref ref) {
        kind.requireWriter(draft.caller(), ref);
        return kind.find(draft, ref).orElseThrow(() -> kind.resource().notFound(ref.name()));
    }

    /** @param dryVersion for a dry run, whose own version will go to some other write */
    private static <T> void answer(
            HttpServletResponse response,
            int status,
            Editable<T> kind,
            Editable.Stored<T> outcome,
            @Nullable String dryVersion)
            throws IOException {
        ObjectNode object = kind.show(outcome.item());
        if (dryVersion != null) {
            object.withObjectProperty("metadata").put("resourceVersion", dryVersion);
        }
        Replies.warn(response, outcome.warnings());
        Replies.send(response, status, object);
    }
}
