package dev.taintd.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What is confirmed is what was shown. */
class ChangesIT extends ConsoleScenario {
    @Test
    void aPodThatThePreviewNeverShowedIsNotEvicted() {
        node("risky");
        node("spare");
        pod("seen", "risky", 0);
        visit("/#/taint?node=risky");
        preview("fault=xid79:NoExecute");
        assertThat(card("Preview").locator("td"))
                .containsText(new String[] {"test/seen", "risky", "at once", "fault=xid79", "spare"});

        post("/v1/namespaces/test/pods/seen/finish", "{}");
        pod("unseen", "risky", 3600);
        button("Confirm and evict 1 pod").click();
        assertThat(alert()).containsText("Nothing was changed");
        assertThat(card("Preview")).containsText("test/unseen new");
        assertThat(taints("risky")).isEmpty();

        button("Confirm and evict 1 pod").press("Enter");
        assertThat(card("Done")).containsText("1 pod will be evicted");
        preview("fault:NoExecute-");
        assertThat(card("Preview")).containsText("1 pod would be spared");
        page.getByLabel("Find nodes").fill("an edit withdraws the preview");
        assertThat(button("Confirm")).hasCount(0);
    }

    @Test
    void thePreviewNamesBudgetsAndStrandedPods() {
        node("only");
        pod("web", "only", 0);
        post("/v1/namespaces/test/disruption-budgets", "{'name': 'quorum', 'selector': {}, 'minAvailable': 1}");
        visit("/#/taint?node=only");
        page.getByLabel("Minutes for which budgets").fill("10");
        preview("repair:NoExecute");

        assertThat(card("Preview").locator("td")).containsText(new String[] {"held by the budget quorum", "stranded"});
    }

    @Test
    void aLimitedTokenIsToldOfHiddenVictimsAndCanConfirm() {
        node("shared");
        pod("theirs", "shared", 3600);
        visit("/#/taint?node=shared", TEAM);
        preview("fault:NoExecute");
        assertThat(card("Preview")).containsText("1 pod of these is in namespaces that you may not see");

        button("Confirm and evict 1 pod").click();
        assertThat(card("Done")).not().containsText("theirs");
        assertThat(taints("shared")).hasSize(1);
    }

    @Test
    void aWindowIsPlannedCorrectedMovedAndCancelled() {
        node("a");
        visit("/#/taint?node=a");
        page.getByLabel("Starts").fill("2099-01-01T10:00");
        button("4h").click();
        confirm("patch:NoExecute");
        JsonNode planned = taints("a").at("/0/holds/0");
        assertThat(planned.get("ttlSeconds").asInt()).isEqualTo(4 * 3600);

        page.navigate("/#/fleet");
        assertThat(tile("a")).hasAttribute("data-state", "Planned");
        page.navigate("/#/taint?node=a");
        page.getByLabel("Reason").fill("corrected");
        preview("patch:NoExecute");
        assertThat(alert()).containsText("This erases terms of 1 existing hold");
        button("Keep those terms").click();
        assertThat(card("Preview")).containsText("from ");
        button("Confirm").click();
        assertThat(card("Done")).isVisible();
        assertThat(taints("a").at("/0/holds/0/expiresAt")).isEqualTo(planned.get("expiresAt"));

        page.navigate("/#/nodes/a");
        assertThat(card("Taints")).containsText("corrected");
        link("Move").click();
        page.getByLabel("Starts").fill("2099-01-01T12:00");
        confirm("patch:NoExecute");
        assertThat(taints("a").at("/0/holds/0/ttlSeconds").asInt()).isEqualTo(4 * 3600);
        assertThat(taints("a").at("/0/holds/0/reason").asString()).isEqualTo("corrected");

        page.navigate("/#/nodes/a");
        link("Cancel").click();
        button("Confirm").click();
        assertThat(card("Done")).containsText("Released on-call’s hold");
        assertThat(taints("a")).isEmpty();
    }

    @Test
    void aTaintThatOthersHoldIsNotReportedGoneAndRefusalsCanBeActedOn() {
        node("a", "fault=old:NoSchedule");
        post("/v1/nodes/a/taints", "{'key': 'fault', 'value': 'old', 'effect': 'NoSchedule', 'holder': 'bot'}");
        visit("/#/taint?node=a");
        preview("fault=new:NoSchedule");
        button("Preview with the new value").click();
        assertThat(card("Preview")).containsText("fault=new");

        preview("fault-");
        button("Confirm").click();
        assertThat(card("Released, but still held")).containsText("bot");

        preview("fault:NoSchedule-");
        button("Preview releasing every hold").click();
        button("Confirm").click();
        assertThat(card("Done")).isVisible();
        assertThat(taints("a")).isEmpty();
    }

    @Test
    void aLostAnswerIsNotPassedOffAsNoChange() {
        node("a");
        pod("web", "a", 0);
        visit("/#/taint?node=a");
        preview("fault:NoExecute");
        page.route("**/v1/taint-changes?expect=*", route -> {
            route.fetch();
            route.abort();
        });
        button("Confirm").click();

        assertThat(alert()).containsText("may or may not have been done");
        assertThat(alert()).isInViewport();
        assertThat(main()).not().containsText("1 pod would be evicted");
        assertThat(button("Confirm")).hasCount(0);
    }

    @Test
    void picksAddUpAndADeletedNodeCanBeUnticked() {
        Stream.of("red-1", "red-2", "blue-1").forEach(this::node);
        visit("/#/taint?q=pool=red", VIEWER);
        button("Add these 2").click();
        page.getByLabel("Find nodes").fill("blue");
        button("Add these 1").click();
        assertThat(main()).containsText("Picked 3 nodes");

        api.delete("/v1/nodes/red-1").ok();
        page.getByLabel("red-1").click();
        assertThat(main()).containsText("Picked 2 nodes");
        preview("fault:NoExecte");
        assertThat(alert()).containsText("\"NoExecte\" is not one of");
        preview("fault:NoExecute");
        assertThat(alert()).containsText("The caller may not do this");
    }

    @Test
    void aPodWhoseLandingPlaceHasClosedIsNotStranded() {
        node("risky");
        node("spare");
        pod("web", "risky", 0);
        visit("/#/taint?node=risky");
        preview("repair:NoExecute");
        assertThat(card("Preview")).containsText("spare");

        post("/v1/nodes/spare/taints", "'full:NoSchedule'");
        button("Confirm").click();

        assertThat(alert()).containsText("Nothing was changed");
        assertThat(card("Preview")).containsText("1 pod would fit nowhere else");
        assertThat(taints("risky")).isEmpty();
    }

    @Test
    void aWindowDoesNotEndAClosureUnseen() {
        node("a", "maintenance:NoSchedule");
        visit("/#/taint?node=a");
        page.getByLabel("Starts").fill("2099-01-01T10:00");
        preview("maintenance:NoSchedule");
        assertThat(alert()).containsText("This lifts the taint from 1 node now");
        assertThat(card("Preview").locator("h2")).isInViewport();

        button("Keep both").click();
        assertThat(card("Preview")).containsText("for on-call/2099");
        button("Confirm").click();

        assertThat(card("Done")).isVisible();
        assertThat(taints("a").at("/0/holds")).hasSize(2);
    }

    @Test
    void aPoolsWindowIsPostponedAndSoftenedFromOneNodesPage() {
        Stream.of("gpu-1", "gpu-2").forEach(this::node);
        pod("web", "gpu-2", 0);
        post(
                "/v1/taint-changes",
                "{'all': true, 'add': [{'key': 'patch', 'effect': 'NoExecute', 'startsAt': '2099-01-01T00:00:00Z'}]}");
        visit("/#/nodes/gpu-1");
        link("Move").click();
        page.getByLabel("Starts").fill("2099-02-01T10:00");
        preview("patch:NoExecute");
        button("Include them").click();
        assertThat(card("Preview")).containsText("1 pod would still be evicted, but later");
        assertThat(card("Preview")).not().containsText("No pod would be evicted");

        confirm("patch:NoSchedule");

        assertThat(taints("gpu-2").findValuesAsString("effect")).containsExactly("NoSchedule");
    }

    @Test
    void aHalfTypedStartWithdrawsThePreviewAndErrorsUseTheFormsWords() {
        node("a");
        visit("/#/taint?node=a");
        preview("fault:NoExecute");
        assertThat(button("Confirm")).isVisible();
        page.getByLabel("Starts").pressSequentially("12");
        assertThat(button("Confirm")).hasCount(0);

        page.getByLabel("Starts").fill("2020-01-01T00:00");
        preview("fault:NoExecute");
        assertThat(card("Preview")).containsText("Its start has passed");

        page.getByLabel("Minutes for which budgets").fill("99999999");
        preview("fault:NoExecute");
        assertThat(alert()).containsText("Minutes for which budgets may hold an eviction back:");
        assertThat(alert()).not().containsText("Seconds");
    }

    private void preview(String taint) {
        page.getByPlaceholder("gpu-error=xid79:NoExecute").fill(taint);
        page.keyboard().press("Enter");
    }

    private void confirm(String taint) {
        preview(taint);
        button("Confirm").click();
        assertThat(card("Done")).isVisible();
    }
}
