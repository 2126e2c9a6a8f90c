package dev.taintd.admission;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Meta;
import dev.taintd.model.Omits;
import dev.taintd.model.Resource;
import dev.taintd.model.Toleration;
import dev.taintd.rules.Supersets;
import dev.taintd.store.fleet.Kind;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a namespace's pods get and may have. A namespace without one needs no creating. */
@Omits("namespace")
public record Namespace(
        @JsonUnwrapped Meta meta,
        List<Toleration> defaultTolerations,

        @Schema(description = "If there are any, a pod with another is 422.")
        List<Toleration> allowedTolerations,

        @Schema(description = "A pod above it is 422. Only an operator without a namespace limit changes it.") @Nullable
        Integer maxPriority)
        implements Resource<Namespace> {

    public static final Kind<Namespace> KIND = Kind.of("Namespace", Namespace.class);

    @Override
    public Namespace withMeta(Meta newMeta) {
        return new Namespace(newMeta, defaultTolerations, allowedTolerations, maxPriority);
    }

    @Override
    public String visibleIn() {
        return name();
    }

    boolean allows(Toleration toleration) {
        return allowedTolerations.isEmpty()
                || allowedTolerations.stream().anyMatch(allowed -> Supersets.includes(allowed, toleration));
    }
}
