package dev.taintd.kube.kinds;

import dev.taintd.input.Input;
import dev.taintd.kube.protocol.ApiResource;
import dev.taintd.kube.protocol.Preconditions;
import dev.taintd.kube.protocol.WriteOptions;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.pod.Pods;
import dev.taintd.store.Draft;
import dev.taintd.store.Store;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** What can be asked of a pod besides editing it: a binding and an eviction. */
@Component
public class PodActions {

    private final Store store;
    private final Pods pods;
    private final PodResource kind;

    PodActions(Store store, Pods pods, PodResource kind) {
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
                return pods.evict(draft, pod);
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
