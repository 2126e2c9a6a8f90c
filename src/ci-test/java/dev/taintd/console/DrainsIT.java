package dev.taintd.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.BoundingBox;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A drain from its plan to its end, and repairs. */
class DrainsIT extends ConsoleScenario {
    private static final String PINNED = "{'name': 'pinned', 'nodeName': 'gpu-3', 'nodeSelector': {'only': 'here'}}";

    @Test
    void aDrainIsPlannedWatchedPausedFreedAndCancelled() {
        Stream.of("gpu-1", "gpu-2", "gpu-3").forEach(this::node);
        post("/v1/namespaces/test/pods", PINNED);
        plan();
        button("Check the plan").click();
        assertThat(page.getByLabel("Warnings")).containsText("pinned");
        assertThat(card("Plan")).containsText("It would never empty 1 node: gpu-3");

        button("Start draining 3 nodes").click();
        assertThat(tile("gpu-1")).hasAttribute("data-state", "Drained");
        button("Pause").click();
        assertThat(card("Paused")).isVisible();
        button("Complete gpu-1").click();
        assertThat(card("Paused")).containsText("1 of 3 done");

        button("Resume…").click();
        button("Resume draining").click();
        button("Complete gpu-2").click();
        assertThat(card("Stuck for lack of room")).isVisible();
        assertThat(link("test/pinned")).isVisible();
        link("Allow stranding").click();
        assertThat(card("Preview")).containsText("every node of the drain");
        assertThat(card("Preview").locator("tbody")).containsText("test/pinned");
        assertThat(card("Preview")).not().containsText("No pod");
        button("Confirm and let the drain evict").click();
        assertThat(tile("gpu-3")).hasAttribute("data-state", "Drained");

        button("Mark gpu-3 as failed").click();
        page.getByLabel("Why").fill("no boot disk");
        button("Mark it as failed").click();
        assertThat(card("In hand")).containsText("no boot disk");
        button("Cancel drain").click();
        button("Remove it").click();
        assertThat(main()).containsText("The drain is removed");
        assertThat(taints("gpu-3").at("/0/holds/0/holder").asString()).isEqualTo("on-call");
    }

    @Test
    void aDrainTakesNoNodeThatItsPlanDidNotShow() {
        Stream.of("gpu-1", "gpu-3").forEach(this::node);
        post("/v1/namespaces/test/pods", PINNED);
        plan();
        page.getByText("More settings").click();
        page.getByLabel("Take a node although").check();
        button("Check the plan").click();
        assertThat(card("Plan")).containsText("will be evicted with nowhere to go");
        assertThat(card("Plan").locator("h2")).isInViewport();

        node("gpu-4");
        button("Start draining 2 nodes").click();

        assertThat(alert()).containsText("Nothing was changed");
        assertThat(button("Start draining 3 nodes")).isVisible();
        assertThat(api.get("/v1/drains").ok().get("items")).isEmpty();
    }

    @Test
    void aWeeklyWindowIsChosenByDayAndTimeAndChangedLater() {
        node("gpu-1");
        plan();
        button("Add a window").click();
        page.locator(".window select").selectOption("TUE");
        page.locator("[type=time]").fill("03:05");
        page.getByLabel("Hours").fill("0.02");
        button("Check the plan").click();
        assertThat(card("Plan")).containsText("Tuesdays at 03:05");
        button("Start draining").click();
        assertThat(main()).containsText("Next opens");

        api.patch("/v1/drains/kernel", "{\"reason\": \"from elsewhere\"}").ok();
        link("Change settings").click();
        page.getByLabel("Nodes out at a time").fill("50%");
        button("Preview").click();
        button("Confirm").click();

        assertThat(card("Settings")).containsText("50% at a time");
        JsonNode drain = api.get("/v1/drains/kernel").ok();
        assertThat(drain.at("/windows/0/cron").asString()).isEqualTo("5 3 * * TUE");
        assertThat(drain.get("reason").asString()).isEqualTo("from elsewhere");
    }

    @Test
    void noClickIsDroppedOrLandsOnAnotherRow() {
        Stream.of("gpu-1", "gpu-2", "gpu-3").forEach(this::node);
        post("/v1/drains", "{'name': 'kernel', 'labelSelector': 'pool=gpu', 'maxUnavailable': 3}");
        visit("/#/drain/kernel");
        List<Route> slow = new ArrayList<>();
        page.route("**/gpu-1/complete?", slow::add);
        button("Complete gpu-1").click();
        assertThat(card("In hand").locator("[aria-busy=true]")).hasCount(1);

        BoundingBox second = button("Complete gpu-2").boundingBox();
        page.mouse().click(second.x + 5, second.y + 5);
        assertThat(tile("gpu-2")).hasAttribute("data-state", "Done");
        page.mouse().click(second.x + 5, second.y + 5);
        assertThat(button("Complete gpu-2")).isFocused();
        slow.forEach(Route::resume);

        assertThat(tile("gpu-1")).hasAttribute("data-state", "Done");
        assertThat(tile("gpu-3")).hasAttribute("data-state", "Drained");
    }

    @Test
    void aRepairShowsItsCauseItsTestAndThatTheNodeIsBack() {
        node("gpu-1");
        post("/v1/drains", """
                {'name': 'repair', 'labelSelector': 'pool=gpu', 'key': 'repair', 'trigger': {'keys': ['fault']},
                 'verify': {'namespace': 'ops', 'template': {}}}""");
        String fault = "{'key': 'fault', 'effect': 'NoSchedule', 'reason': 'XID 79'}";
        post("/v1/nodes/gpu-1/taints", fault);
        visit("/#/repairs");
        assertThat(card("Drain repair")).containsText("XID 79");
        button("Complete gpu-1").click();
        assertThat(card("Drain repair")).containsText("is running");

        String test = api.get("/v1/drains/repair/nodes/gpu-1")
                .ok()
                .at("/verification/name")
                .asString();
        post("/v1/namespaces/ops/pods/" + test + "/finish", "{'exitCode': 3, 'reason': 'ECC'}");
        assertThat(card("Drain repair")).containsText("ended with exit code 3: ECC");

        api.delete("/v1/nodes/gpu-1/taints?key=fault").ok();
        button("Open gpu-1 untested").click();
        button("Open it").click();
        assertThat(card("Drain repair")).containsText("No node is in repair");
        post("/v1/nodes/gpu-1/taints", fault);
        assertThat(card("Drain repair")).containsText("They keep coming back");
    }

    @Test
    void aRowStaysUnderThePointerWhileTheCardAboveItGrows() {
        for (String pool : List.of("a", "b")) {
            Stream.of(1, 2, 3).forEach(number -> node(pool + "-" + number));
            post(
                    "/v1/drains",
                    "{'name': '%1$s', 'labelSelector': 'pool=%1$s', 'maxUnavailable': 3, 'trigger': {'keys': ['fault']}}"
                            .formatted(pool));
        }
        post("/v1/taint-changes", "{'labelSelector': 'pool=b', 'add': ['fault:NoSchedule']}");
        visit("/#/repairs");
        button("Mark b-3 as failed").waitFor();
        button("Complete b-2").hover();

        post("/v1/taint-changes", "{'labelSelector': 'pool=a', 'add': ['fault:NoSchedule']}");
        button("Mark a-3 as failed").waitFor();
        page.mouse().down();
        page.mouse().up();

        assertThat(card("Drain b").locator(".banner")).hasText("Done, but the fault’s own taint is still held: b-2");
    }

    @Test
    void aTaintThatAStandingDrainActsOnIsNotCalledHarmless() {
        node("gpu-1");
        pod("train", "gpu-1", 60);
        post("/v1/drains", "{'name': 'repair', 'labelSelector': 'pool=gpu', 'trigger': {'keys': ['fan']}}");
        visit("/#/taint?q=gpu-1");
        button("Add these").click();
        page.getByPlaceholder("gpu-error=xid79:NoExecute").fill("fan:NoSchedule");
        button("Preview").click();

        assertThat(card("Preview")).containsText("The drain would evict");
        assertThat(button("Confirm and let the drain evict")).isVisible();
    }

    @Test
    void aDrainsNodesAreFilteredByTheirLabels() {
        many(12, "{apiVersion: v1, kind: Node, metadata: {name: n%1$d, labels: {pool: gpu, rack: r%1$d}}}");
        post("/v1/drains", "{'name': 'kernel', 'labelSelector': 'pool=gpu', 'paused': true}");
        visit("/#/drain/kernel");

        page.getByLabel("Filter nodes waiting").fill("rack=r1");

        assertThat(card("Waiting").locator("tbody a")).hasText(new String[] {"n1"});
    }

    private void plan() {
        visit("/#/drains");
        link("Plan a drain").click();
        page.getByPlaceholder("kernel-6-12").fill("kernel");
        page.getByLabel("Or a label selector").fill("pool=gpu");
    }
}
