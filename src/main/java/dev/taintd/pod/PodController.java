package dev.taintd.pod;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Pod;
import dev.taintd.model.PodRequest;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.model.Written;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.web.Body;
import dev.taintd.web.Payload;
import dev.taintd.web.Responses;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.PodInput;
import jakarta.servlet.http.HttpServletRequest;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/namespaces/{namespace}/pods")
class PodController {

    record Binding(String nodeName) {

        static Binding read(Input in) {
            Binding binding = new Binding(in.get("nodeName").required().text(Syntax.NAME));
            in.rejectOthers();
            return binding;
        }
    }

    private record Created(Written<Pod> written, PodView view) {}

    private final Store store;
    private final PodService pods;
    private final PodViews views;

    PodController(Store store, PodService pods, PodViews views) {
        this.store = store;
        this.pods = pods;
        this.views = views;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    ResponseEntity<PodView> create(
            Call call,
            Ref collection,
            @RequestParam(defaultValue = "false") boolean ifSchedulable,
            @Body(PodRequest.class) Payload body,
            HttpServletRequest http) {
        PodRequest request = body.read(in -> PodInput.pod(in, collection));
        Created created = store.write(call, request.meta().ref(), draft -> {
            Written<Pod> written = pods.create(draft, request, ifSchedulable);
            return new Created(written, views.show(draft, written.resource()));
        });
        return Responses.written(created.written(), http.getRequestURI(), created.view());
    }

    @GetMapping("/{name}")
    ResponseEntity<PodView> get(Caller caller, Ref ref, @RequestParam @Nullable String uid) {
        return answer(store.read(caller, draft -> views.show(draft, pods.get(draft, ref, uid))));
    }

    @PutMapping("/{name}")
    ResponseEntity<PodView> replace(
            Call call, Ref ref, @RequestParam @Nullable String uid, @Body(PodRequest.class) Payload body) {
        PodRequest wanted = body.read(in -> PodInput.update(in, ref));
        return change(call, ref, uid, (draft, pod) -> pods.update(draft, pod, wanted));
    }

    @PatchMapping("/{name}")
    ResponseEntity<PodView> patch(
            Call call, Ref ref, @RequestParam @Nullable String uid, @Body(PodRequest.class) Payload patch) {
        return change(
                call,
                ref,
                uid,
                (draft, pod) -> pods.update(draft, pod, patch.patch(pod).read(in -> PodInput.update(in, ref))));
    }

    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(Call call, Ref ref, @RequestParam @Nullable String uid) {
        store.write(call, ref, draft -> pods.delete(draft, current(draft, call, ref, uid)));
    }

    @PostMapping("/{name}/binding")
    ResponseEntity<PodView> bind(
            Call call, Ref ref, @RequestParam @Nullable String uid, @Body(Binding.class) Payload body) {
        Binding binding = body.read(Binding::read);
        return change(call, ref, uid, (draft, pod) -> pods.bind(draft, pod, binding.nodeName()));
    }

    @PostMapping("/{name}/finish")
    ResponseEntity<PodView> finish(Call call, Ref ref, @RequestParam @Nullable String uid, Payload nothing) {
        nothing.requireEmpty();
        return change(call, ref, uid, pods::finish);
    }

    @PostMapping("/{name}/eviction")
    ResponseEntity<PodView> evict(Call call, Ref ref, @RequestParam @Nullable String uid, Payload nothing) {
        nothing.requireEmpty();
        return change(call, ref, uid, pods::evict);
    }

    private ResponseEntity<PodView> change(
            Call call, Ref ref, @Nullable String uid, BiFunction<Draft, Pod, Pod> command) {
        return answer(store.write(
                call, ref, draft -> views.show(draft, command.apply(draft, current(draft, call, ref, uid)))));
    }

    private Pod current(Draft draft, Call call, Ref ref, @Nullable String uid) {
        call.caller().requireWorkloadWriter(ref.namespace());
        Pod pod = pods.get(draft, ref, uid);
        call.requireCurrent(pod.meta());
        return pod;
    }

    private static ResponseEntity<PodView> answer(PodView view) {
        return Responses.ok(view.pod().meta(), view);
    }
}
