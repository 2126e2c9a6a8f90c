package dev.taintd.impact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.access.Caller;
import dev.taintd.access.Guards;
import dev.taintd.node.TaintChange;
import dev.taintd.node.TaintService;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import dev.taintd.web.input.Input;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Writes that evict without adding a taint, and what else an impact has to say. */
class WholeImpactTest extends Scenario {

    private static final String BUDGET = "/v1/namespaces/team/disruption-budgets/web";

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            DELETE | /v1/namespaces/team/disruption-budgets/web |
            PATCH  | /v1/namespaces/team/disruption-budgets/web | {'minAvailable': 0}
            POST   | /v1/nodes/a/taints | {'key': 'repair', 'effect': 'NoExecute'}
            POST   | /v1/nodes/a/taints | {'key': 'repair', 'effect': 'NoExecute', 'respectBudgetsForSeconds': 60}
            POST   | /v1/nodes/a/taints | {'key': 'repair', 'effect': 'NoExecute', 'holder': 'other'}
            """)
    void aWriteThatTakesABrakeAwayHasTheHeldPodsAsItsVictims(String method, String path, String body) {
        aPodThatItsBudgetHolds();

        JsonNode refusal = api.call(method, path + "?maxEvictions=0", body == null ? null : json(body))
                .expect(409);

        assertThat(texts(refusal.at("/impact/evictions"), "/name")).containsExactly("p");
        at(100);
        assertThat(phase("p")).isEqualTo("Bound");
    }

    @Test
    void aDeleteAnswersWithItsImpactOnlyWhenAsked() {
        aPodThatItsBudgetHolds();

        api.delete(BUDGET + "?dryRun=true").expect(204);
        assertThat(api.delete(BUDGET + "?impact=true").expect(200).path("evictions"))
                .hasSize(1);
    }

    @Test
    void aPreviewMadeUnderThePauseIsNotConfirmedAfterIt() {
        register("a");
        submit("p", on("a"));
        api.patch("/v1/eviction-policy", Map.of("paused", true)).ok();
        String change = json("{'all': true, 'add': ['repair:NoExecute']}");
        String digest = api.post("/v1/taint-changes?dryRun=true", change)
                .ok()
                .path("digest")
                .asString();

        api.patch("/v1/eviction-policy", Map.of("paused", false)).ok();

        api.post("/v1/taint-changes?expect=" + digest, change).expect(409);
    }

    @Test
    void timeAloneLeavesTheDigestOfAHeldPodWithTwoTaints() {
        aPodThatItsBudgetHolds();
        String change = "{'all': true, 'add': [{'key': 'k', 'effect': 'NoExecute', 'respectBudgetsForSeconds': %d}]}";
        String previewed = api.post("/v1/taint-changes?dryRun=true", json(change, 600))
                .ok()
                .path("digest")
                .asString();

        jumpTo(5);

        api.post("/v1/taint-changes?expect=" + previewed, json(change, 60)).expect(409);
        assertThat(api.post("/v1/taint-changes?expect=" + previewed, json(change, 600))
                        .ok()
                        .path("evictions"))
                .hasSize(1);
    }

    @Test
    void aPostponedWindowNamesItsPodsAndItsFormerTerms() {
        register("a");
        submit("p", on("a"));
        taint("a", "patch", "'startsAt': '" + second(100) + "'");

        JsonNode impact =
                taint("a", "patch", "'startsAt': '" + second(200) + "'").path("impact");

        assertThat(impact.path("evictions")).isEmpty();
        assertThat(time(impact.at("/postponed/0/evictAt"))).isEqualTo(second(200));
        assertThat(time(impact.at("/replacedHolds/0/startsAt"))).isEqualTo(second(100));
    }

    @Test
    void aTolerationOnThePodThatItsClaimLacksIsANearMiss() {
        register("a", "'devices': [{'name': 'd', 'driver': 'x.io'}]");
        submit("p", "'deviceClaims': [{'name': 'd', 'driver': 'x.io'}]", tolerating(tolerate("xid")));

        JsonNode node = api.post("/v1/nodes/a/devices/d/taints?dryRun=true", json("'xid:NoExecute'"))
                .ok();

        assertThat(texts(node.at("/impact/warnings"), "/code")).containsExactly("NearMiss");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a pod is updated            | PATCH | /v1/namespaces/team/pods/p0 | {'ready': false}                        | 0
            a pod arrives               | POST  | /v1/namespaces/team/pods    | {'name': 'late', 'nodeName': 'a'}       | 1
            a pod arrives elsewhere     | POST  | /v1/namespaces/team/pods    | {'name': 'late', 'nodeName': 'other'}   | 0
            the room is closed          | POST  | /v1/nodes/spare/taints      | 'closed:NoSchedule'                     |
            the room is taken           | POST  | /v1/namespaces/team/pods    | {'name': 'late', 'nodeName': 'spare'}   |
            the brakes are changed      | PATCH | /v1/eviction-policy         | {'paused': true}                        |
            """)
    void aPlanNoticesWhatChangesItsImpactAndNothingElse(
            String what, String method, String path, String body, Integer newVictims) {
        register("a");
        register("other", "'taints': ['closed:NoSchedule']");
        register("spare", "'capacity': {'pods': '2'}");
        List.of("p0", "p1").forEach(name -> submit(name, on("a")));
        Store store = bean(Store.class);
        Plan plan = store.preview(Caller.ANONYMOUS, draft -> {
            Footprint footprint = taintA(draft);
            return Plan.of(footprint, bean(Forecasts.class).of(footprint, true));
        });

        api.call(method, path, json(body)).ok();

        Guards guards = new Guards(null, 0L, plan.impact().digest(), true, false);
        assertThat(store.<OptionalInt>preview(
                        Caller.ANONYMOUS, draft -> bean(PlanCheck.class).countNewVictims(plan, taintA(draft), guards)))
                .isEqualTo(newVictims == null ? OptionalInt.empty() : OptionalInt.of(newVictims));
    }

    private static Footprint taintA(Draft draft) {
        Draft.Savepoint start = draft.savepoint();
        bean(TaintService.class)
                .change(
                        draft,
                        Input.read(
                                Api.JSON.readTree(json("{'nodeNames': ['a'], 'add': ['repair:NoExecute']}")),
                                TaintChange::read));
        return new Footprint(draft, start);
    }

    private void aPodThatItsBudgetHolds() {
        register("a");
        submit("p", on("a"));
        api.post("/v1/namespaces/team/disruption-budgets", named("web", "'selector': {}", "'minAvailable': 1"))
                .ok();
        taint("a", "repair", "'respectBudgetsForSeconds': 3600");
        settle();
    }
}
