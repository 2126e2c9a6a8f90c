package dev.taintd.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.access.Caller;
import dev.taintd.admission.Admission;
import dev.taintd.admission.AdmissionSettings;
import dev.taintd.admission.Namespace;
import dev.taintd.admission.RuntimeClass;
import dev.taintd.json.Json;
import dev.taintd.model.Meta;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Ref;
import dev.taintd.model.Toleration;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.problem.Violation;
import dev.taintd.store.draft.Draft;
import dev.taintd.support.Cases;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.TaintInput;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The rules give the answers that a real Kubernetes gave, and refuse for the {@link Causes} that it had. */
class RecordedAnswersTest {

    private static final Admission DEFAULTS = new Admission(new AdmissionSettings(300, false, false));

    @Test
    void validation() {
        assertThat(Cases.of("validation")).allSatisfy(recorded -> {
            JsonNode node = recorded.get("node");
            JsonNode pod = recorded.get("pod");
            List<Violation> faults = faults(() -> node != null ? Given.host(node) : Given.spec(pod));

            assertThat(faults.isEmpty()).isEqualTo(recorded.path("valid").asBoolean());
            assertThat(faults)
                    .extracting(Violation::pointer)
                    .hasSameElementsAs(node != null ? Causes.faultsOfNode(node) : Causes.faultsOfPod(pod));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"toleration", "fit"})
    void whetherAPodMayRun(String corpus) {
        assertThat(Cases.of(corpus)).allSatisfy(recorded -> {
            Verdict verdict = verdict(recorded);

            assertThat(verdict.schedulable())
                    .isEqualTo(recorded.path("schedulable").asBoolean());
            assertThat(blockers(verdict))
                    .containsExactlyInAnyOrderElementsOf(Causes.blockers(recorded.path("pod"), recorded.path("node")));
        });
    }

    @Test
    void whenAPodIsEvicted() {
        assertThat(Cases.of("eviction"))
                .allSatisfy(recorded -> assertThat(verdict(recorded).evictAfterSeconds())
                        .isEqualTo(
                                recorded.hasNonNull("evictAfterSeconds")
                                        ? recorded.path("evictAfterSeconds").asLong()
                                        : null));
    }

    @Test
    void whichNodeIsPreferred() {
        assertThat(Cases.of("preference")).allSatisfy(recorded -> {
            List<Host> hosts = recorded.path("nodes")
                    .valueStream()
                    .map(Given::host)
                    .sorted(Comparator.comparing(Host::name))
                    .toList();
            assertThat(Ranking.best(judge(Given.spec(recorded.path("pod"))), hosts, Given.LEAST_ALLOCATED)
                            .map(Host::name))
                    .contains(recorded.path("best").asString());
        });
    }

    @Test
    void whatADaemonSetAdds() {
        assertThat(Cases.of("daemonset")).allSatisfy(recorded -> {
            Judge judge = judge(Admission.forDaemon(Given.spec(recorded.path("template"))));
            assertThat(
                            judge.fits(Given.host(recorded.path("node")))
                                    ? judge.spec().tolerations()
                                    : List.of())
                    .isEqualTo(Input.read(recorded.path("podTolerations"), TaintInput.NODE::tolerations));
            assertThat(blockers(Verdict.of(judge, Given.host(recorded.path("node")), 0)))
                    .containsExactlyInAnyOrderElementsOf(
                            Causes.blockersOfDaemon(recorded.path("template"), recorded.path("node")));
        });
    }

    @Test
    void whatAdmissionAddsAndRefuses() {
        assertThat(Cases.of("admission")).allSatisfy(recorded -> {
            if (recorded.hasNonNull("admitted")) {
                PodSpec expected = Given.spec(recorded.path("admitted"));
                assertThat(admit(recorded))
                        .extracting(PodSpec::tolerations, PodSpec::nodeSelector)
                        .containsExactly(expected.tolerations(), expected.nodeSelector());
            } else {
                assertRefusedForItsCause(recorded);
            }
        });
    }

    /** A selector that contradicts the runtime class, or else each toleration that the namespace does not allow. */
    private static void assertRefusedForItsCause(JsonNode recorded) {
        List<Violation> faults = faults(() -> admit(recorded));
        List<String> conflicts = Causes.selectorConflicts(recorded.path("pod"), recorded.path("runtimeClass"));
        if (!conflicts.isEmpty()) {
            assertThat(faults).extracting(Violation::pointer).isNotEmpty().isSubsetOf(conflicts);
            return;
        }
        // The admitted cases vouch for the tolerations that a pod ends up with.
        JsonNode unrestricted = recorded.deepCopy();
        unrestricted.withObjectProperty("namespace").remove("allowedTolerations");
        List<Toleration> forbidden = admit(unrestricted).tolerations().stream()
                .filter(toleration -> !Causes.allows(recorded.path("namespace"), Json.MAPPER.valueToTree(toleration)))
                .toList();
        assertThat(faults).isNotEmpty().zipSatisfy(forbidden, (fault, toleration) -> {
            assertThat(fault.pointer()).isEqualTo("/tolerations");
            assertThat(fault.detail())
                    .containsAnyOf(
                            "does not allow the toleration " + toleration + ";",
                            "does not allow the toleration " + toleration + ", which taintd itself added");
        });
    }

    private static PodSpec admit(JsonNode recorded) {
        Draft draft = Draft.scratch(Given.NOW);
        draft.save(
                Namespace.KIND,
                Input.read(
                        recorded.path("namespace"),
                        in -> new Namespace(
                                Meta.of(Ref.of("team")),
                                TaintInput.NODE.tolerations(in.get("defaultTolerations")),
                                TaintInput.NODE.tolerations(in.get("allowedTolerations")),
                                null)));
        PodSpec runtime = Given.spec(recorded.path("runtimeClass"));
        draft.save(
                RuntimeClass.KIND,
                new RuntimeClass(Meta.of(Ref.of("runtime")), runtime.nodeSelector(), runtime.tolerations(), Map.of()));
        PodSpec pod = Given.spec(recorded.path("pod"))
                .with(spec -> spec.runtimeClassName = recorded.has("runtimeClass") ? "runtime" : null);
        return new Admission(new AdmissionSettings(300, true, true))
                .admit(draft.fleet(), Caller.ANONYMOUS, "team", pod);
    }

    /** Empty if it is accepted. */
    private static List<Violation> faults(Supplier<?> attempt) {
        try {
            assertThat(attempt.get()).isNotNull();
            return List.of();
        } catch (ProblemException refused) {
            assertThat(refused.type()).isEqualTo(ProblemType.INVALID);
            return refused.faults();
        }
    }

    private static List<String> blockers(Verdict verdict) {
        return verdict.reasons().stream()
                .map(Verdict.Objection::blocker)
                .map(blocker -> switch (blocker.reason()) {
                    case UntoleratedTaint ->
                        "UntoleratedTaint " + blocker.taint().withValue("");
                    case InsufficientResource -> "InsufficientResource " + blocker.resource();
                    default -> blocker.reason().name();
                })
                .toList();
    }

    private static Verdict verdict(JsonNode recorded) {
        return Verdict.of(judge(Given.spec(recorded.path("pod"))), Given.host(recorded.path("node")), 0);
    }

    private static Judge judge(PodSpec spec) {
        return new Judge(DEFAULTS.admit(Draft.scratch(Given.NOW).fleet(), Caller.ANONYMOUS, "team", spec), Given.NOW);
    }
}
