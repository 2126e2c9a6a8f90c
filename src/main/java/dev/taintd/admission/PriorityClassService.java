package dev.taintd.admission;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.PreemptionPolicy;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.web.crud.ResourceService;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
public class PriorityClassService extends ResourceService<PriorityClass> {

    PriorityClassService(Store store) {
        super(PriorityClass.KIND, store);
    }

    @Override
    public PriorityClass read(Input in, Ref path) {
        PriorityClass priorityClass = new PriorityClass(
                MetaInput.meta(in, path),
                requireNonNullElse(in.get("value").required().integer(Integer.MIN_VALUE, Integer.MAX_VALUE), 0),
                requireNonNullElse(
                        in.get("preemptionPolicy").oneOf(List.of(PreemptionPolicy.values())),
                        PreemptionPolicy.PreemptLowerPriority),
                in.get("globalDefault").flag(false));
        in.rejectOthers(MetaInput.READ_ONLY);
        return priorityClass;
    }

    @Override
    public Optional<PriorityClass> find(Fleet fleet, Ref ref) {
        return PriorityClass.find(fleet, ref.name());
    }

    @Override
    protected List<PriorityClass> all(Fleet fleet) {
        return Stream.concat(PriorityClass.BUILT_IN.stream(), super.all(fleet).stream())
                .sorted(Comparator.comparing(PriorityClass::name))
                .toList();
    }

    @Override
    protected PriorityClass admit(Draft draft, @Nullable PriorityClass stored, PriorityClass wanted) {
        if (wanted.name().startsWith("system-")) {
            // A cluster's dump holds the built-in classes, and applying it changes nothing.
            return PriorityClass.findBuiltIn(wanted.name())
                    .filter(builtIn -> builtIn.withMeta(wanted.meta()).equals(wanted))
                    .orElseThrow(() -> ProblemException.invalid(
                            "/name",
                            "names that begin with system- belong to the built-in classes, which cannot change"));
        }
        if (wanted.value() > PriorityClass.MAX_USER_VALUE) {
            throw ProblemException.invalid(
                    "/value",
                    "may be at most " + PriorityClass.MAX_USER_VALUE
                            + "; higher values belong to the built-in classes");
        }
        return wanted;
    }

    @Override
    protected void afterDelete(Draft draft, PriorityClass deleted) {
        if (PriorityClass.BUILT_IN.contains(deleted)) {
            throw ProblemType.CONFLICT.because(deleted.name() + " is built in");
        }
    }
}
