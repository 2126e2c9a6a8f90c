package dev.taintd.batch;

import dev.taintd.model.Pod;
import dev.taintd.model.Resource;
import dev.taintd.model.Written;
import dev.taintd.web.Problem;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

@Schema(description = "An entry for each item, in its place.")
record BatchResult(List<Entry> nodes, List<Entry> heartbeats, List<Entry> finishes, List<Entry> pods) {

    @Schema(name = "BatchEntry")
    record Entry(
            String name,

            @Schema(description = "What its single call would have answered.")
            int status,

            @Nullable String uid,
            @Nullable String version,

            @Schema(description = "Of a pod that has one.") @Nullable
            String nodeName,

            @Nullable Problem problem) {

        static Entry of(Resource<?> resource, HttpStatus status) {
            return new Entry(
                    resource.name(),
                    status.value(),
                    resource.meta().uid(),
                    resource.meta().version(),
                    resource instanceof Pod pod ? pod.status().nodeName() : null,
                    null);
        }

        static Entry of(Written<?> written) {
            return of(
                    written.resource(),
                    written.result() == Written.Result.created ? HttpStatus.CREATED : HttpStatus.OK);
        }

        static Entry refused(String name, Problem problem) {
            return new Entry(name, problem.status(), null, null, null, problem);
        }
    }
}
