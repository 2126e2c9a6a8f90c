package dev.taintd.rules;

import static dev.taintd.rules.Given.NOW;
import static dev.taintd.rules.Given.bound;
import static dev.taintd.rules.Given.host;
import static dev.taintd.rules.Given.judge;
import static dev.taintd.rules.Given.second;
import static dev.taintd.rules.Given.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.model.Disruption;
import dev.taintd.model.Pod;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class VictimsTest {

    private static final Host NODE = host("n", "'capacity': {'cpu': '3'}");

    @Test
    void victimsAreListedByImportanceWhateverTheirBudgets() {
        Pod guarded = pod("guarded", 1, 0);
        List<Pod> pods = List.of(guarded, pod("free", 5, 0));

        assertThat(victims(3, pods, Set.of(guarded)).orElseThrow().pods())
                .map(Pod::name)
                .containsExactly("free", "guarded");
        assertThat(with(NODE, pods).usage().lowestPriority()).isEqualTo(1);
        assertThat(NODE.usage().lowestPriority()).isEqualTo(Integer.MAX_VALUE);
    }

    @Test
    void theLeastImportantAndYoungestGoAndNoMoreThanNeeded() {
        List<Pod> pods = List.of(pod("young", 1, 9), pod("old", 1, 0), pod("middle", 5, 0));

        assertThat(victims(1, pods, Set.of()).orElseThrow().pods())
                .map(Pod::name)
                .containsExactly("young");
        assertThat(victims(3, pods, Set.of()).orElseThrow().pods())
                .map(Pod::name)
                .containsExactly("middle", "old", "young");
    }

    @Test
    void anEqualPriorityIsNeverDisplaced() {
        assertThat(victims(3, List.of(pod("low", 1, 0), pod("equal", 9, 0)), Set.of()))
                .isEmpty();
    }

    @Test
    void aBudgetIsAPreferenceOnly() {
        Pod guarded = pod("guarded", 1, 0);
        List<Pod> pods = List.of(guarded, pod("free", 5, 0), pod("top", 9, 0));

        assertThat(victims(1, pods, Set.of(guarded)).orElseThrow().pods())
                .map(Pod::name)
                .containsExactly("free");
        assertThat(victims(2, pods, Set.of(guarded)).orElseThrow().violations()).isEqualTo(1);
    }

    @Test
    void roomThatIsAlreadyComingFreeCostsNobody() {
        Pod top = pod("stopping", 9, 0);
        Pod stopping = top.withStatus(
                top.status().evicted(Disruption.of(Disruption.Reason.EvictionByEvictionAPI, "", NOW), second(60)));

        assertThat(victims(1, List.of(stopping, pod("a", 1, 0), pod("b", 1, 0)), Set.of())
                        .orElseThrow()
                        .pods())
                .isEmpty();
    }

    @Test
    void nodesAreComparedInKubernetesOrder() {
        List<Victims> leastHarmFirst = List.of(
                new Victims(NODE, List.of(), 0),
                new Victims(host("a", ""), List.of(pod("later", 1, 9)), 0),
                new Victims(NODE, List.of(pod("later", 1, 9)), 0),
                new Victims(host("a", ""), List.of(pod("earlier", 1, 0)), 0),
                new Victims(NODE, List.of(pod("more", 1, 9), pod("lowest", Integer.MIN_VALUE, 9)), 0),
                new Victims(NODE, List.of(pod("more", 1, 9), pod("low", -5, 9)), 0),
                new Victims(NODE, List.of(pod("higher-sum", 1, 9), pod("too", 1, 9)), 0),
                new Victims(NODE, List.of(pod("higher", 2, 9)), 0),
                new Victims(NODE, List.of(pod("guarded", 0, 9)), 1));
        List<Victims> reversed = new ArrayList<>(leastHarmFirst);
        Collections.reverse(reversed);

        assertThat(reversed.stream().sorted(Victims.LEAST_HARM_FIRST)).containsExactlyElementsOf(leastHarmFirst);
    }

    private static Optional<Victims> victims(int cpus, List<Pod> pods, Set<Pod> guarded) {
        return Victims.on(
                with(NODE, pods), pods, judge("'priority': 9, 'requests': {'cpu': '" + cpus + "'}"), lower -> guarded);
    }

    private static Pod pod(String name, int priority, long since) {
        return bound(name, since, "'priority': " + priority + ", 'requests': {'cpu': '1'}");
    }
}
