package dev.taintd.kubernetes.api.kinds;

import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Preconditions;
import dev.taintd.kubernetes.api.protocol.WriteOptions;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.pod.PodService;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.web.input.Input;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** What can be asked of a pod besides editing it: a binding and an eviction. */
@Component
public class PodActions {

    private final Store store;
    private final PodService pods;
    private final PodResource kind;

    PodActions(Store store, PodService pods, PodResource kind) {
        this.store = store;
        this.pods = pods;
        this.kind = kind;
    }

    public void bind(Ref ref, JsonNode binding, WriteOptions options) {
        Preconditions meant = Input.read(binding, in -> Preconditions.of(in.get("metadata")));
        String node = Input.read(binding, in -> {
            Input target = in.get("target");
            if (!List.of("", "Node").contains(target.get("kind").text())) {
                target.get("kind").fault("must be Node");
            }
            return target.get("name").required().text(Syntax.NAME);
        });
        store.write(options.call(), ref, draft -> pods.bind(draft, current(draft, ref, meant), node));
    }

    /** A pod that has finished is deleted, as in Kubernetes: kubectl drain waits for it to be gone. */
    public void evict(Ref ref, WriteOptions options) {
        store.write(options.call(), ref, draft -> {
            Pod pod = current(draft, ref, options.preconditions());
            if (pod.live()) {
                return pods.evict(draft, pod, null);
            }
            kind.delete(draft, ref);
            return pod;
        });
    }

    private Pod current(Draft draft, Ref ref, Preconditions preconditions) {
        kind.requireWriter(draft.caller(), ref);
        Pod pod = PodResource.visible(draft, ref).orElseThrow(() -> ApiResource.PODS.notFound(ref.name()));
        preconditions.require(ApiResource.PODS, pod.meta());
        return pod;
    }
}
