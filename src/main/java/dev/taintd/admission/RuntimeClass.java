package dev.taintd.admission;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Meta;
import dev.taintd.model.Omits;
import dev.taintd.model.Quantity;
import dev.taintd.model.Resource;
import dev.taintd.model.Toleration;
import dev.taintd.store.fleet.Kind;
import java.util.List;
import java.util.Map;

/** Where pods of one runtime may run, and what the runtime itself takes up for each. */
@Omits("namespace")
public record RuntimeClass(
        @JsonUnwrapped Meta meta,
        Map<String, String> nodeSelector,
        List<Toleration> tolerations,
        Map<String, Quantity> overhead)
        implements Resource<RuntimeClass> {

    public static final Kind<RuntimeClass> KIND = Kind.of("RuntimeClass", RuntimeClass.class);

    @Override
    public RuntimeClass withMeta(Meta newMeta) {
        return new RuntimeClass(newMeta, nodeSelector, tolerations, overhead);
    }
}
