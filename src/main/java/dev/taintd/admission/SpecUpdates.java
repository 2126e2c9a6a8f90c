package dev.taintd.admission;

import dev.taintd.access.Caller;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Ref;
import dev.taintd.model.Toleration;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.web.input.TaintInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What may change in the spec of a pod that exists: tolerations may be added and their seconds changed. */
@Service
public class SpecUpdates {

    private final Admission admission;

    SpecUpdates(Admission admission) {
        this.admission = admission;
    }

    /** @param wanted as its author wrote it or as it was read back, with or without what admission added */
    public PodSpec apply(Fleet fleet, String namespace, PodSpec stored, PodSpec wanted) {
        TolerationList tolerations = new TolerationList(wanted.tolerations());
        tolerations.keepAddedOf(TolerationList.of(stored));
        PodSpec updated = stored.with(spec -> {
            tolerations.writeTo(spec);
            spec.expectedRunSeconds = wanted.expectedRunSeconds();
            spec.stopTimeoutSeconds = wanted.stopTimeoutSeconds();
            // Only a manifest says these, and a write through another door must not erase them.
            spec.daemon |= wanted.daemon();
            spec.mirrored |= wanted.mirrored();
            spec.notEvaluated = wanted.notEvaluated().isEmpty() ? stored.notEvaluated() : wanted.notEvaluated();
        });

        List<Violation> faults = frozenFields(stored, wanted);
        for (Toleration old : stored.tolerations()) {
            if (updated.tolerations().stream().noneMatch(old::hasIdentityOf)) {
                faults.add(new Violation(
                        "/tolerations",
                        "existing toleration can not be modified except its tolerationSeconds: " + old
                                + " is missing"));
            }
        }
        if (updated.ownTolerations().size() > TaintInput.NODE.limit()) {
            faults.add(new Violation(
                    "/tolerations", "a pod may have at most " + TaintInput.NODE.limit() + " tolerations of its own"));
        }
        if (!faults.isEmpty()) {
            throw ProblemException.invalid(faults);
        }

        fleet.find(Namespace.KIND, Ref.of(namespace))
                .ifPresent(policy -> Admission.requireAllowed(policy, updated, stored.tolerations()));
        return updated;
    }

    /** Admission may have merged some of the author's tolerations away, and sending them again adds nothing. */
    public boolean isResubmission(Fleet fleet, String namespace, PodSpec stored, PodSpec wanted) {
        try {
            return admission.admit(fleet, Caller.SYSTEM, namespace, wanted).equals(stored);
        } catch (ProblemException noLongerAdmissible) {
            return false;
        }
    }

    private static List<Violation> frozenFields(PodSpec stored, PodSpec wanted) {
        Map<String, Boolean> kept = new LinkedHashMap<>();
        kept.put(
                "nodeSelector",
                stored.runtimeClassName() == null
                        ? stored.nodeSelector().equals(wanted.nodeSelector())
                        : stored.nodeSelector()
                                .entrySet()
                                .containsAll(wanted.nodeSelector().entrySet()));
        kept.put("nodeAffinity", Objects.equals(stored.nodeAffinity(), wanted.nodeAffinity()));
        kept.put("requests", stored.requests().equals(wanted.requests()));
        kept.put("deviceClaims", stored.deviceClaims().equals(wanted.deviceClaims()));
        kept.put("priority", keptOrLeftOut(stored.priority(), wanted.priority()));
        kept.put("priorityClassName", keptOrLeftOut(stored.priorityClassName(), wanted.priorityClassName()));
        kept.put("preemptionPolicy", keptOrLeftOut(stored.preemptionPolicy(), wanted.preemptionPolicy()));
        kept.put("runtimeClassName", Objects.equals(stored.runtimeClassName(), wanted.runtimeClassName()));
        kept.put(
                "schedulerName",
                Objects.equals(stored.schedulerName(), wanted.schedulerName())
                        || (stored.usesDefaultScheduler() && wanted.usesDefaultScheduler()));
        kept.put("hostNetwork", stored.hostNetwork() == wanted.hostNetwork());
        kept.put("group", Objects.equals(stored.group(), wanted.group()));
        kept.put("groupSize", Objects.equals(stored.groupSize(), wanted.groupSize()));

        List<Violation> faults = new ArrayList<>();
        kept.forEach((field, same) -> {
            if (!same) {
                faults.add(new Violation("/" + field, "cannot change once the pod exists"));
            }
        });
        return faults;
    }

    /** For what admission fills in. */
    private static boolean keptOrLeftOut(@Nullable Object stored, @Nullable Object wanted) {
        return wanted == null || wanted.equals(stored);
    }
}
