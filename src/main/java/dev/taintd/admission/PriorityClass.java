package dev.taintd.admission;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.model.Meta;
import dev.taintd.model.Omits;
import dev.taintd.model.PreemptionPolicy;
import dev.taintd.model.Ref;
import dev.taintd.model.Resource;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.Kind;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** @param globalDefault applies to pods that give neither a class nor a priority; of several, the lowest does */
@Schema(requiredProperties = "value")
@Omits("namespace")
public record PriorityClass(
        @JsonUnwrapped Meta meta, int value, PreemptionPolicy preemptionPolicy, boolean globalDefault)
        implements Resource<PriorityClass> {

    public static final Kind<PriorityClass> KIND = Kind.of("PriorityClass", PriorityClass.class);

    /** Higher values belong to the built-in classes. */
    static final int MAX_USER_VALUE = 1_000_000_000;

    static final List<PriorityClass> BUILT_IN =
            List.of(builtIn("system-cluster-critical", 2_000_000_000), builtIn("system-node-critical", 2_000_001_000));

    public static Optional<PriorityClass> find(Fleet fleet, String name) {
        return findBuiltIn(name).or(() -> fleet.find(KIND, Ref.of(name)));
    }

    static Optional<PriorityClass> findBuiltIn(String name) {
        return BUILT_IN.stream().filter(builtIn -> builtIn.name().equals(name)).findFirst();
    }

    @Override
    public PriorityClass withMeta(Meta newMeta) {
        return new PriorityClass(newMeta, value, preemptionPolicy, globalDefault);
    }

    private static PriorityClass builtIn(String name, int value) {
        return new PriorityClass(
                Meta.of(Ref.of(name)).withUid(name).stamped(0, Instant.EPOCH),
                value,
                PreemptionPolicy.PreemptLowerPriority,
                false);
    }
}
