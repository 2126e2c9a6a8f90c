package dev.taintd.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taintd.admission.Admission;
import dev.taintd.admission.AdmissionSettings;
import dev.taintd.admission.Namespace;
import dev.taintd.admission.RuntimeClass;
import dev.taintd.model.Meta;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.draft.Draft;
import dev.taintd.support.Cases;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.TaintInput;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The rules give the answers that a real Kubernetes gave. */
class RecordedAnswersTest {

    private static final Admission DEFAULTS = new Admission(new AdmissionSettings(300, false, false));

    @Test
    void validation() {
        assertThat(Cases.of("validation"))
                .allSatisfy(recorded -> assertThat(isValid(recorded))
                        .isEqualTo(recorded.path("valid").asBoolean()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"toleration", "fit"})
    void whetherAPodMayRun(String corpus) {
        assertThat(Cases.of(corpus))
                .allSatisfy(recorded -> assertThat(verdict(recorded).schedulable())
                        .isEqualTo(recorded.path("schedulable").asBoolean()));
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
            assertThat(Ranking.best(judge(Given.spec(recorded.path("pod"))), hosts, ResourceScoring.LEAST_ALLOCATED)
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
                assertThatThrownBy(() -> admit(recorded)).isInstanceOf(ProblemException.class);
            }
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
                                TaintInput.NODE.tolerations(in.get("allowedTolerations")))));
        PodSpec runtime = Given.spec(recorded.path("runtimeClass"));
        draft.save(
                RuntimeClass.KIND,
                new RuntimeClass(Meta.of(Ref.of("runtime")), runtime.nodeSelector(), runtime.tolerations(), Map.of()));
        PodSpec pod = Given.spec(recorded.path("pod"))
                .with(spec -> spec.runtimeClassName = recorded.has("runtimeClass") ? "runtime" : null);
        return new Admission(new AdmissionSettings(300, true, true)).admit(draft.fleet(), "team", pod);
    }

    private static boolean isValid(JsonNode recorded) {
        try {
            return (recorded.has("node") ? Given.host(recorded.path("node")) : Given.spec(recorded.path("pod")))
                    != null;
        } catch (ProblemException refused) {
            return false;
        }
    }

    private static Verdict verdict(JsonNode recorded) {
        return Verdict.of(judge(Given.spec(recorded.path("pod"))), Given.host(recorded.path("node")), 0);
    }

    private static Judge judge(PodSpec spec) {
        return new Judge(DEFAULTS.admit(Draft.scratch(Given.NOW).fleet(), "team", spec), Given.NOW);
    }
}
