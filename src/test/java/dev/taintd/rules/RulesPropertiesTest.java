package dev.taintd.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.model.Allocation;
import dev.taintd.model.DeviceClaim;
import dev.taintd.model.Effect;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Taint;
import dev.taintd.model.Toleration;
import dev.taintd.web.input.TaintInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RulesPropertiesTest {

    private static final String SEED = "20310301";

    @Provide
    Arbitrary<Taint> taint() {
        return Combinators.combine(
                        Arbitraries.of("a", "b", "c"),
                        Arbitraries.of("", "1", "2"),
                        Arbitraries.of(TaintInput.NODE.effects()))
                .as(Taint::new);
    }

    @Provide
    Arbitrary<List<Toleration>> tolerations() {
        return Combinators.combine(
                        Arbitraries.of("", "a", "b", "c"),
                        Arbitraries.of(Toleration.Operator.class),
                        Arbitraries.of("1", "2"),
                        Arbitraries.of(TaintInput.NODE.effects()).injectNull(0.3),
                        Arbitraries.of(0L, 5L, 60L).injectNull(0.5))
                .as((key, operator, value, effect, seconds) -> {
                    boolean exists = key.isEmpty() || operator == Toleration.Operator.Exists;
                    return new Toleration(
                            key,
                            exists ? Toleration.Operator.Exists : operator,
                            exists ? "" : value,
                            effect,
                            effect == Effect.NoExecute ? seconds : null);
                })
                .list()
                .ofMaxSize(6);
    }

    @Provide
    Arbitrary<List<Host>> hosts() {
        return taint().list()
                .uniqueElements(taint -> taint.withValue(""))
                .ofMaxSize(3)
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .map(nodes -> IntStream.range(0, nodes.size())
                        .mapToObj(n -> Given.host(
                                "n" + n,
                                nodes.get(n).stream()
                                        .map(taint -> "'" + taint + "'")
                                        .collect(Collectors.joining(",", "'taints': [", "]"))))
                        .toList());
    }

    @Property(seed = SEED)
    void theIndexFindsWhatAPlainSearchFinds(
            @ForAll("tolerations") List<Toleration> tolerations, @ForAll("taint") Taint taint) {
        Integer index = new TolerationIndex(tolerations).firstMatch(taint);

        assertThat(index == null ? null : tolerations.get(index)).isSameAs(Matching.first(tolerations, taint));
    }

    @Property(seed = SEED)
    void mergingNeverChangesWhatIsTolerated(
            @ForAll("tolerations") List<Toleration> tolerations, @ForAll("taint") Taint taint) {
        List<Toleration> merged = Supersets.merge(tolerations, Function.identity());

        assertThat(Matching.first(merged, taint) == null).isEqualTo(Matching.first(tolerations, taint) == null);
    }

    @Property(seed = SEED, tries = 300)
    void placementTakesTheNodeThatAnEvaluationListsFirst(
            @ForAll("tolerations") List<Toleration> tolerations, @ForAll("hosts") List<Host> hosts) {
        Verdict first = new Survey(judge(tolerations), hosts)
                .verdicts(Given.LEAST_ALLOCATED, 1)
                .get(0);

        assertThat(Ranking.best(judge(tolerations), hosts, Given.LEAST_ALLOCATED)
                        .map(Host::name))
                .isEqualTo(first.schedulable() ? Optional.of(first.name()) : Optional.empty());
    }

    @Property(seed = SEED, tries = 300)
    void pastingTheMissingTolerationsOpensTheNode(
            @ForAll("tolerations") List<Toleration> tolerations, @ForAll("hosts") List<Host> hosts) {
        List<Toleration> pasted = new ArrayList<>(tolerations);
        pasted.addAll(Verdict.of(judge(tolerations), hosts.get(0), 0).missingTolerations());

        assertThat(judge(pasted).fits(hosts.get(0))).isTrue();
    }

    /** Kubernetes once placed a pod on a device and evicted it at once, because the two parts disagreed. */
    @Property(seed = SEED)
    void aDeviceIsAllocatedExactlyWhenEvictionFindsItsToleration(
            @ForAll("tolerations") List<Toleration> tolerations, @ForAll("taint") Taint taint) {
        Host host = Given.host(
                "n",
                "'devices': [{'name': 'g', 'driver': 'd', 'taints': ['"
                        + new Taint(taint.key(), taint.value(), Effect.NoExecute) + "']}]");
        PodSpec spec = PodSpec.EMPTY.with(pod -> pod.deviceClaims = List.of(new DeviceClaim("c", "d", 1, tolerations)));
        List<Allocation> held =
                List.of(new Allocation("c", host.node().devices().get(0).id()));

        boolean evictedUntolerated = Countdowns.of(spec, host.node(), held, List.of(), Given.NOW).stream()
                .anyMatch(countdown -> countdown.toleration() == null);

        assertThat(new Judge(spec, Given.NOW).fits(host)).isEqualTo(!evictedUntolerated);
    }

    private static Judge judge(List<Toleration> tolerations) {
        return new Judge(PodSpec.EMPTY.with(pod -> pod.tolerations = tolerations), Given.NOW);
    }
}
