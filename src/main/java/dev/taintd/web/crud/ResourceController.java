package dev.taintd.web.crud;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Ref;
import dev.taintd.model.Resource;
import dev.taintd.model.Written;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Kind;
import dev.taintd.web.Body;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import dev.taintd.web.Payload;
import dev.taintd.web.Responses;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.function.UnaryOperator;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.ResponseStatus;

/** The six routes of a kind. A subclass gives them their path. */
public abstract class ResourceController<T extends Resource<T>> {

    private final Store store;
    private final ResourceService<T> service;

    protected ResourceController(Store store, ResourceService<T> service) {
        this.store = store;
        this.service = service;
    }

    public Kind<T> kind() {
        return service.kind();
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    public ResponseEntity<T> create(Call call, Ref collection, @Body Payload body, HttpServletRequest request) {
        T wanted = body.read(in -> service.read(in, collection));
        Written<T> written = store.write(call, draft -> service.create(draft, wanted));
        return Responses.written(written, request.getRequestURI(), written.resource());
    }

    @GetMapping
    public Page<T> list(Caller caller, Ref collection, Paging paging) {
        Store.View view = store.view();
        return paging.of(service.list(view.fleet(), caller, collection.namespace()), view.position())
                .map(service::show);
    }

    @GetMapping("/{name}")
    public ResponseEntity<T> get(Caller caller, Ref ref) {
        T found = service.get(store.view().fleet(), caller, ref);
        return Responses.ok(found.meta(), service.show(List.of(found)).get(0));
    }

    @PutMapping("/{name}")
    public ResponseEntity<T> replace(Call call, Ref ref, @Body Payload body) {
        T wanted = body.read(in -> service.read(in, ref));
        return update(call, ref, stored -> wanted);
    }

    @PatchMapping("/{name}")
    public ResponseEntity<T> patch(Call call, Ref ref, @Body Payload patch) {
        return update(call, ref, stored -> patch.patch(stored).read(in -> service.read(in, ref)));
    }

    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void delete(Call call, Ref ref) {
        store.write(
                call, draft -> service.delete(draft, current(draft, call, ref).ref()));
    }

    private ResponseEntity<T> update(Call call, Ref ref, UnaryOperator<T> edit) {
        T saved = store.write(
                call,
                draft -> service.put(draft, edit.apply(current(draft, call, ref)))
                        .resource());
        return Responses.ok(saved.meta(), saved);
    }

    private T current(Draft draft, Call call, Ref ref) {
        service.requireWriter(call.caller(), ref);
        T stored = service.get(draft.fleet(), call.caller(), ref);
        call.requireCurrent(stored.meta());
        return stored;
    }
}
