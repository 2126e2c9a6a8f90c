package dev.taintd.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Finding things, and the pages of nodes and pods. */
class FleetViewsIT extends ConsoleScenario {
    private static final String GPU_NODE = "{'name': 'box', 'devices': [{'name': 'gpu-0', 'driver': 'gpu.test'}]}";

    @Test
    void tilesAreGroupedSearchedAndMarkedByTheirStrongestTaint() {
        node("tile-1", "soft:PreferNoSchedule", "broken=disk:NoExecute");
        node("tile-2");
        post("/v1/nodes", GPU_NODE);
        post("/v1/nodes/box/devices/gpu-0/taints", "'hot:NoSchedule'");
        visit("/");
        assertThat(page.locator(".groups h2")).hasText(new String[] {"pool=tile", "without pool"});
        assertThat(tile("tile-1")).hasText("✕tile-1broken=disk +1");
        assertThat(tile("box")).hasAttribute("data-state", "Device");

        tile("tile-1").press("ArrowRight");
        assertThat(tile("tile-2")).isFocused();
        page.keyboard().press("/");
        page.keyboard().type("broken");
        assertThat(page.locator(".tile")).hasCount(1);

        api.delete("/v1/nodes/tile-1").ok();
        assertThat(main()).containsText("No node matches");
    }

    @Test
    void aLabelIsMatchedExactlyInAFleetOfMoreThanOnePage() {
        many(5001, "{apiVersion: v1, kind: Node, metadata: {name: many-%1$d, labels: {rack: r%1$d}}}");
        visit("/");
        assertThat(page.locator(".tile")).hasCount(5001);
        post("/v1/nodes/many-999/taints", "'fault:NoExecute'");
        assertThat(tile("many-999")).hasAttribute("data-state", "NoExecute");

        page.getByLabel("Search").fill("rack=r12");
        assertThat(page.locator(".tile")).hasCount(1);
        link("Taint…").click();
        assertThat(button("Add these")).hasText("Add these 1");
    }

    @Test
    void aPodIsFoundAndItsPageFollowsItToItsEnd() {
        node("a");
        pod("needle", "a", 3600);
        pod("hay", "a", 3600);
        post(
                "/v1/namespaces/test/pods",
                "{'name': 'hopeless', 'labels': {'app': 'x'}, 'nodeSelector': {'no': 'such'}}");
        visit("/#/fleet?q=app=x");
        assertThat(card("Pods").locator("tbody tr")).containsText(new String[] {"Waiting: 0/1"});

        page.getByLabel("Search").fill("needl");
        link("test/needle").click();
        assertThat(card("Bound")).containsText("no eviction due");
        post("/v1/nodes/a/taints", "'fault:NoExecute'");
        assertThat(card("Bound")).containsText("tolerated for 1h");
        post("/v1/nodes/a/taints", "{'key': 'worse', 'effect': 'NoExecute', 'reason': 'on fire'}");
        assertThat(card("Evicted")).containsText("on-call: on fire");
    }

    @Test
    void aNodesPageShowsEachHoldAsItIsAndKeepsItsHistoryWhenItIsDeleted() {
        String markup = "<b id=bold>ECC</b> & more";
        node("held");
        pod("lodger", "held", 0);
        pod("patient", "held", 3600);
        post(
                "/v1/nodes/held/taints",
                "{'key': 'fault', 'value': 'one', 'effect': 'NoExecute', 'holder': 'bot', 'reason': '" + markup + "'}");
        post("/v1/nodes/held/taints", "{'key': 'fault', 'value': 'two', 'effect': 'NoExecute'}");
        visit("/#/nodes/held");
        assertThat(card("Taints").locator("td"))
                .containsText(new String[] {"fault=one", "bot", markup, "fault=two", "on-call"});
        assertThat(page.locator("#bold")).hasCount(0);
        assertThat(card("Pods")).containsText("test/patient");

        api.delete("/v1/nodes/held").ok();
        assertThat(main()).containsText("No node has this name now");
        assertThat(card("Pods")).hasCount(0);
        Locator botsHold = card("History of its taints").locator("tr:has-text('ECC')");
        assertThat(botsHold).containsText("ended by on-call");
        botsHold.getByRole(AriaRole.BUTTON).click();
        assertThat(botsHold).containsText("test/lodger");
    }

    @Test
    void aSearchForAPoolOrATaintFindsItsPods() {
        node("gpu-1");
        node("web-1", "soft:PreferNoSchedule");
        pod("train", "gpu-1", 3600);
        post("/v1/nodes/gpu-1/taints", "{'key': 'fault', 'value': 'xid', 'effect': 'NoExecute', 'ttlSeconds': 600}");
        visit("/#/fleet?q=pool=gpu");
        assertThat(card("Pods")).containsText("only if its taint is renewed");

        page.getByLabel("Search").fill("NoSchedule");
        assertThat(main()).containsText("No node matches");
        assertThat(card("Pods")).containsText("No pod here");
        page.getByLabel("Search").fill("fault:NoExecute");
        assertThat(tile("gpu-1")).isVisible();
        assertThat(card("Pods")).containsText("test/train");
    }

    @Test
    void aNodesEventsCountRenewalsAndNameASecondHolder() {
        node("a");
        for (int times = 0; times < 4; times++) {
            post("/v1/nodes/a/taints", "{'key': 'lease', 'effect': 'NoSchedule', 'ttlSeconds': 600}");
        }
        post("/v1/nodes/a/taints", "{'key': 'lease', 'effect': 'NoSchedule', 'holder': 'bot'}");
        visit("/#/nodes/a");

        assertThat(card("Events").locator("tbody tr"))
                .containsText(new String[] {"bot also holds lease", "renewed, 3 times", "added"});
    }

    @Test
    void aPendingPodIsJudgedOnEveryNodeAndAMirroredOneSaysWhoEndsIt() {
        node("a", "kept:NoSchedule");
        post("/v1/namespaces/test/pods", "{'name': 'hopeful'}");
        api.post("/v1/manifests?prune=true", """
                {apiVersion: v1, kind: Node, metadata: {name: far}, spec: {unschedulable: true}}
                ---
                {apiVersion: v1, kind: Pod, metadata: {name: copy}, spec: {nodeName: far}}""").ok();
        visit("/#/pods/test/hopeful");
        assertThat(card("Pod hopeful")).containsText("{key: \"kept\"");

        page.route(
                "**/v1/cluster?",
                route -> route.fulfill(new Route.FulfillOptions()
                        .setContentType("application/json")
                        .setBody("{\"mode\": \"act\", \"connected\": false, \"lastError\": \"no route\"}")));
        page.navigate("/#/pods/default/copy");
        assertThat(page.locator("#cluster")).containsText("act, not connected");
        assertThat(card("Bound")).containsText("taintd asks the cluster to evict it");
    }

    @Test
    void aPendingPodsReasonLeavesOutTheNodesThatItCannotSelect() {
        node("gpu-1", "boot:NoSchedule");
        node("web-1", "elsewhere:NoSchedule");
        post("/v1/namespaces/test/pods", "{'name': 'picky', 'nodeSelector': {'pool': 'gpu'}}");
        visit("/#/pods/test/picky");

        assertThat(card("Pending")).containsText("boot:NoSchedule, 1 node(s) didn't match Pod's node selector.");
        assertThat(card("Pod picky").locator("tbody tr")).containsText(new String[] {"gpu-1", "does not select them"});
        assertThat(main()).not().containsText("elsewhere");
    }

    @Test
    void amongManyRacksTheWorstComeFirstAndAnExactNameIsTheFirstHit() {
        many(20, "{apiVersion: v1, kind: Node, metadata: {name: n%1$d, labels: {rack: r%1$d}}}");
        post("/v1/nodes/n9/taints", "'fan:NoSchedule'");
        post("/v1/nodes/n17/taints", "'fault:NoExecute'");
        pod("a-web", "n1", 60);
        pod("web", "n2", 60);
        visit("/#/fleet?by=rack");
        assertThat(page.locator(".groups summary"))
                .containsText(new String[] {"rack=r17 1 node, 1 closed", "rack=r9", "rack=r1 "});

        page.getByLabel("Search").fill("web");
        assertThat(card("With exactly this name").locator("tbody tr")).containsText(new String[] {"test/web"});
    }

    @Test
    void aPodThatGoesWithItsGroupNamesTheMemberAndTheTaint() {
        node("a");
        node("b");
        post("/v1/namespaces/test/pods", """
                {'name': 'hit', 'nodeName': 'a', 'group': 'job', 'tolerations':
                  [{'key': 'fault', 'operator': 'Exists', 'effect': 'NoExecute', 'tolerationSeconds': 3600}]}""");
        post("/v1/namespaces/test/pods", "{'name': 'along', 'nodeName': 'b', 'group': 'job'}");
        post("/v1/nodes/a/taints", "'fault:NoExecute'");
        visit("/#/pods/test/along");

        assertThat(card("Bound")).containsText(Pattern.compile("test/hit\\s+on\\s+a:.*fault", Pattern.DOTALL));
    }

    @Test
    void whyGivesNoTickForNoReplicasAndSaysHowMuchIsLacking() {
        post("/v1/nodes", "{'name': 'small', 'capacity': {'cpu': '2'}}");
        visit("/#/why");
        page.getByLabel("Manifest").fill("""
                {apiVersion: apps/v1, kind: Deployment, metadata: {name: idle}, spec: {replicas: 0, template:
                  {spec: {containers: [{name: main, resources: {requests: {cpu: "3"}}}]}}}}""");
        button("Explain").click();

        assertThat(card("Deployment idle")).containsText("It asks for no replica");
        assertThat(card("Deployment idle").locator(".good")).hasCount(0);
        assertThat(card("Deployment idle").locator("tbody")).containsText(Pattern.compile("3.*cpu.*2|cpu.*3.*2"));
    }

    @Test
    void aDeviceThatAHiddenPodUsesIsNotCalledFree() {
        post("/v1/nodes", GPU_NODE);
        visit("/#/nodes/box", TEAM);
        assertThat(card("Devices")).containsText("no pod that you can see");
        assertThat(card("Pods")).containsText("None that you can see");
    }

    @Test
    void everyHeldPodCanBeReachedAndNoneCrowdsOutTheNextToGo() {
        node("a");
        api.patch("/v1/eviction-policy", Map.of("paused", true)).ok();
        api.patch("/v1/nodes/a", Map.of("capacity", Map.of("pods", "1000"))).ok();
        many(260, "{apiVersion: v1, kind: Pod, metadata: {name: due-%d}, spec: {nodeName: a}}");
        pod("patient", "a", 3600);
        post("/v1/nodes/a/taints", "'fault:NoExecute'");
        visit("/");
        assertThat(card("Next to go")).containsText("test/patient");

        link("260 due or held back").click();
        assertThat(card("Counting down")).containsText("test/patient");
        assertThat(card("Held back: 260 pods")).containsText("held by the pause");
        button("Next").click();
        assertThat(card("Held back")).containsText("26–50 of 260");
        page.getByLabel("Filter held pods").fill("due-259");
        assertThat(card("Held back").locator("tbody tr")).hasCount(1);
    }

    @Test
    void backFindsTheFormAndTheScrollPositionAsTheyWere() {
        many(200, "{apiVersion: v1, kind: Node, metadata: {name: node-%d}}");
        visit("/");
        tile("node-200").scrollIntoViewIfNeeded();
        page.evaluate("new Promise(requestAnimationFrame)");
        tile("node-200").click();
        link("Taint or plan").click();
        page.getByLabel("Reason").fill("half typed");
        page.goBack();
        page.goBack();
        assertThat(tile("node-200")).isInViewport();

        page.goForward();
        page.goForward();
        assertThat(page.getByLabel("Reason")).hasValue("half typed");
    }

    @Test
    void onAPhoneInTheDarkALongNamePushesNothingOffTheScreen() {
        String name = "ip-10-0-1-17.eu-west-1.compute.internal";
        node(name, "node.example.com/a-rather-long-key=and-a-value:NoSchedule");
        page.setViewportSize(375, 700);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        visit("/#/nodes/" + name);

        assertThat(page.locator("body")).hasCSS("background-color", "rgb(16, 19, 24)");
        assertThat(link("Release").boundingBox()).matches(box -> box.x + box.width <= 375);
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(375);
    }

    @Test
    void historyShowsWhatEachCauseCostAndTheFleetAtAMoment() {
        node("a", "fan:NoSchedule");
        node("b");
        visit("/#/history");
        assertThat(card("Downtime by cause").locator("tbody tr")).containsText(new String[] {"fan"});

        page.getByLabel("Moment").fill("2020-01-01T00:00");
        assertThat(main()).containsText("0 nodes closed");
        assertThat(tile("b")).hasCount(0);
        page.getByLabel("Moment").fill("2999-01-01T00:00");
        assertThat(main()).containsText("That moment has yet to come");
        assertThat(page.url()).contains("at=2");
        assertThat(tile("a")).hasAttribute("data-state", "NoSchedule");
        assertThat(tile("b")).hasAttribute("data-state", "None");
    }

    @Test
    void aLongHistorySaysHowLongItIsAndLoadsTheRest() {
        node(
                "a",
                IntStream.range(0, 250).mapToObj("key-%d:NoSchedule"::formatted).toArray(String[]::new));
        visit("/#/nodes/a");
        assertThat(card("History of its taints")).containsText("The newest 200 of 250 are loaded.");

        button("Load more").click();

        assertThat(card("History of its taints")).containsText("1–25 of 250");
        assertThat(button("Load more")).hasCount(0);
    }

    @Test
    void theCopiedTolerationsLetThePodRunAndReplicasThatDoNotFitAreSaidSo() {
        String manifest = """
                {apiVersion: v1, kind: Node, metadata: {name: kept}, spec: {taints: [{key: team, value: "7", effect: NoSchedule}]}, status: {capacity: {cpu: "2"}}}
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: hopeful}
                spec:
                  replicas: 10
                  template:
                    spec:
                      containers: [{name: main, resources: {requests: {cpu: "1"}}}]
                """;
        visit("/#/why");
        page.getByLabel("Manifest").fill(manifest);
        button("Explain").click();
        assertThat(page.locator(".grid td")).hasText(new String[] {"kept", "✕ no", "✕ blocks"});

        button("Copy").click();
        assertThat(button("Copied")).isVisible();
        String mended = manifest + "      " + page.evaluate("navigator.clipboard.readText()");
        page.getByLabel("Manifest").fill(mended);
        assertThat(main()).containsText("The manifest has changed");
        button("Explain").click();
        assertThat(card("Deployment hopeful").locator(".bad")).hasText("✕ Room to stay for 2 of 10 replicas.");

        button("Use an example").click();
        button("Undo the example").click();
        assertThat(page.getByLabel("Manifest")).hasValue(mended);
    }
}
