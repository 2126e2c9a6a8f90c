package dev.taintd.eviction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.access.Caller;
import dev.taintd.node.TaintChange;
import dev.taintd.node.TaintService;
import dev.taintd.store.Store;
import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import dev.taintd.web.input.Input;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change to more pods than one turn takes commits its nodes first. These stories stop it there, as a crash would. */
class LargeChangesTest extends Scenario {
    private static final int COUNT = 3 * PODS_PER_TURN;

    @BeforeEach
    void aLargePool() {
        List.of("a", "b").forEach(this::register);
        String pod = "{'apiVersion': 'v1', 'kind': 'Pod', 'metadata': {'name': 'p%d'}, 'spec': {'nodeName': '%s', "
                + tolerating(tolerate("repair", 60), tolerate("node.kubernetes.io/unreachable", 60)) + "}}";
        api.post(
                        "/v1/manifests",
                        json(
                                "{'apiVersion': 'v1', 'kind': 'List', 'items': [%s]}",
                                IntStream.range(0, COUNT)
                                        .mapToObj(n -> json(pod, n, n % 2 == 0 ? "a" : "b"))
                                        .collect(Collectors.joining(","))))
                .ok();
    }

    @Test
    void itIsAnsweredWithItsImpactOnceEveryDeadlineIsStoredAndItsGuardsHold() {
        String change = json("{'all': true, 'add': ['repair:NoExecute']}");
        String digest = api.post("/v1/taint-changes?maxEvictions=" + (COUNT - 1), change)
                .expect(409)
                .at("/impact/digest")
                .asString();
        assertThat(taints("a")).isEmpty();

        assertThat(api.post("/v1/taint-changes?expect=" + digest, change).ok().path("evictions"))
                .hasSize(COUNT);

        assertThat(deadlines()).hasSize(COUNT).containsOnly(second(60));
    }

    @Test
    void afterACrashTheCountdownsStartWhenTheyAreStored() {
        commitOnlyTheNodes("'add': ['repair:NoExecute']");
        assertThat(taints("a")).containsExactly("repair:NoExecute");
        assertThat(deadlines()).isEmpty();

        at(45);

        assertThat(deadlines()).hasSize(COUNT).containsOnly(second(105));
    }

    @Test
    void nobodyGoesForALiftedOrLapsedTaintThatHasNotReachedItsPods() {
        api.post(
                        "/v1/taint-changes",
                        json(
                                "{'all': true, 'add': ['repair:NoExecute', {'key': 'node.kubernetes.io/unreachable', 'effect': 'NoExecute', 'ttlSeconds': 59}]}"))
                .ok();
        commitOnlyTheNodes("'remove': [{'key': 'repair'}]");
        assertThat(deadlines()).hasSize(COUNT);

        jumpTo(61);
        evictDue();

        assertThat(podsIn("Evicted")).isEmpty();
        assertThat(deadlines()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"repair", "node.kubernetes.io/unreachable"})
    void aTaintThatOvertakesItsOwnLiftGivesFullNoticeAndCountsItsVictims(String key) {
        String add = "'add': ['" + key + ":NoExecute']";
        api.post("/v1/taint-changes", json("{'all': true, " + add + "}")).ok();
        jumpTo(50);
        commitOnlyTheNodes("'remove': [{'key': '" + key + "'}]");

        api.post("/v1/taint-changes?maxEvictions=0", json("{'all': true, " + add + "}"))
                .expect(409);
        commitOnlyTheNodes(add);
        jumpTo(61);
        evictDue();

        assertThat(podsIn("Evicted")).isEmpty();
        assertThat(deadlines()).hasSize(COUNT).allMatch(deadline -> !deadline.isBefore(second(110)));
    }

    @Test
    void aLargeNamespaceIsEmptyWhenItsDeletionIsAnswered() {
        api.post("/v1/namespaces/default/jobs", named("j", "'suspend': true")).ok();
        sql("update pod set namespace = 'team', meta = jsonb_set(meta::jsonb, '{namespace}', '\"team\"')::json");

        api.delete("/api/v1/namespaces/team").ok();

        assertThat(list(PODS)).isEmpty();
        assertThat(list("/v1/namespaces/default/jobs")).hasSize(1);
    }

    private static void commitOnlyTheNodes(String fields) {
        TaintChange change = Input.read(Api.JSON.readTree(json("{'all': true, " + fields + "}")), TaintChange::read);
        bean(Store.class)
                .writeAlone(draft -> draft.attempt(
                        Caller.ANONYMOUS, same -> bean(TaintService.class).change(draft, change)));
    }

    private List<Instant> deadlines() {
        return list("/v1/evictions?limit=5000").stream()
                .map(pod -> time(pod.path("evictAt")))
                .toList();
    }
}
