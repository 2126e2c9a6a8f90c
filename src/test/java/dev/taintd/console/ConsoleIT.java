package dev.taintd.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import dev.taintd.support.Api;
import dev.taintd.support.Chromium;
import dev.taintd.support.NeedsPrograms;
import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The console in a real browser. The stories share one fleet, which starts empty and ends large. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@NeedsPrograms
class ConsoleIT {

    private static final String OPERATOR = "token-of-the-operator-in-this-test";
    private static final String VIEWER = "token-of-the-viewer-in-this-test";

    private static RunningJar jar;
    private static Chromium chromium;
    private static Api api;
    private Page page;

    @BeforeAll
    static void start() {
        jar = RunningJar.on(
                        TestDatabase.create(),
                        "--taintd.auth.tokens[0].name=on-call",
                        "--taintd.auth.tokens[0].role=operator",
                        "--taintd.auth.tokens[0].token=" + OPERATOR,
                        "--taintd.auth.tokens[1].name=guest",
                        "--taintd.auth.tokens[1].role=viewer",
                        "--taintd.auth.tokens[1].token=" + VIEWER)
                .launch();
        chromium = new Chromium();
        api = jar.awaitReady().api().withToken(OPERATOR);
    }

    @AfterAll
    static void stop() {
        jar.close();
        chromium.close();
    }

    @BeforeEach
    void openAPage() {
        page = chromium.open(api.baseUrl());
    }

    @AfterEach
    void nothingWentWrongInThePage() {
        page.context().close();
        assertThat(chromium.complaints()).isEmpty();
    }

    @Test
    @Order(1)
    void aNewcomerSignsInAndIsToldHowToBegin() {
        page.navigate("/");
        signIn("not-the-token");
        assertThat(page.locator("dialog [role=alert]")).isVisible();
        signIn(OPERATOR);
        assertThat(main()).containsText("No nodes yet");

        node("first");
        assertThat(tile("first")).isVisible();
        assertThat(main()).not().containsText("No nodes yet");

        page.getByText("API", new Page.GetByTextOptions().setExact(true)).click();
        assertThat(button("Authorize")).isVisible();
    }

    @Test
    void tilesAreGroupedSearchedAndMarkedByTheirStrongestTaint() {
        node("tile-1", "soft:PreferNoSchedule", "broken=disk:NoExecute");
        node("tile-2");
        visit("/#/fleet?q=tile-");
        assertThat(page.locator(".groups h2")).hasText(new String[] {"pool=tile"});
        assertThat(tile("tile-1")).hasText("✕tile-1broken=disk +1");

        page.keyboard().press("/");
        page.keyboard().press("End");
        page.keyboard().type(" broken");
        assertThat(page.locator(".tile")).hasCount(1);

        api.delete("/v1/nodes/tile-1").ok();
        assertThat(main()).containsText("No node matches");
    }

    @Test
    void aNodesPageShowsWhoHoldsWhatAndKeepsTheirTextAsText() {
        String markup = "<b id=bold>ECC</b> & \"more\"";
        api.post("/v1/nodes", Map.of("name", "held", "devices", List.of(Map.of("name", "gpu-0", "driver", "gpu.test"))))
                .ok();
        pod("lodger", "held", 3600);
        api.post(
                        "/v1/nodes/held/taints",
                        Map.of(
                                "key",
                                "fault",
                                "effect",
                                "NoExecute",
                                "holder",
                                "bot",
                                "reason",
                                markup,
                                "ttlSeconds",
                                7200))
                .ok();
        visit("/#/nodes/held");

        assertThat(card("Taints").locator("td"))
                .containsText(new String[] {"fault:NoExecute", "bot", markup, "ago", "in "});
        assertThat(page.locator("#bold")).hasCount(0);
        assertThat(card("Devices")).containsText("gpu-0");
        assertThat(card("Pods")).containsText("test/lodger");

        page.onceDialog(Dialog::accept);
        button("Release").click();
        assertThat(card("History")).containsText("test/lodger eviction cancelled");
        assertThat(card("Pods")).containsText("none due");
    }

    @Test
    void aTaintEvictsNoMoreThanWasPreviewed() {
        node("risky");
        pod("seen", "risky", 3600);
        visit("/#/taint?node=risky");
        preview("fault=xid79:NoExecute");
        assertThat(card("Preview")).containsText("test/seen");

        pod("latecomer", "risky", 3600);
        button("Confirm and evict 1 pod").click();
        assertThat(alert()).containsText("more pods would go than you confirmed");
        assertThat(taintKeys("risky")).isEmpty();

        button("Confirm and evict 2 pods").press("Enter");
        assertThat(card("Done")).containsText("2 pods will be evicted");
        assertThat(taintKeys("risky")).containsExactly("fault");

        preview("fault:NoExecute-");
        assertThat(card("Preview")).containsText("2 pods would be spared");
        page.getByLabel("Reason").fill("an edit withdraws the preview");
        assertThat(button("Confirm")).hasCount(0);
    }

    @Test
    void theApisRefusalsAreShown() {
        node("guarded");
        page.navigate("/#/taint?q=guarded");
        signIn(VIEWER);
        page.getByRole(AriaRole.CHECKBOX).check();

        preview("fault:NoExecte");
        assertThat(alert()).containsText("\"NoExecte\" is not one of");
        preview("fault:NoExecute");
        assertThat(alert()).containsText("The caller may not do this");
    }

    @Test
    void thePauseHoldsADuePodBackUntilItIsLifted() {
        node("paused");
        pod("hasty", "paused", 1);
        pod("patient", "paused", 3600);
        visit("/#/countdowns");
        page.getByLabel("Reason").fill("looking into it");
        button("Pause evictions").click();
        assertThat(page.locator("#banners")).containsText("Evictions are paused: looking into it");

        api.post("/v1/nodes/paused/taints", "\"fault:NoExecute\"").ok();
        assertThat(card("Held back").locator("td"))
                .containsText(new String[] {"test/hasty", "paused", "tolerated for 1s", "the pause"});
        assertThat(card("Counting down")).containsText("test/patient");

        button("Resume evictions").click();
        assertThat(card("Just evicted")).containsText("test/hasty");
        assertThat(page.locator("#banners")).isEmpty();
    }

    @Test
    void theCopiedTolerationsLetThePodRun() {
        String manifest = """
                {apiVersion: v1, kind: Node, metadata: {name: kept}, spec: {taints: [{key: team, value: "7", effect: NoSchedule}]}}
                ---
                apiVersion: v1
                kind: Pod
                metadata: {name: hopeful}
                spec:
                  containers: [{name: main}]
                  tolerations:
                  - {key: team, value: "8", effect: NoSchedule}
                """;
        visit("/#/why");
        explain(manifest);
        assertThat(page.locator(".grid th")).containsText(new String[] {"team=7■ NoSchedule"});
        assertThat(page.locator(".grid td")).hasText(new String[] {"kept", "✕ no", "✕ blocks"});
        assertThat(page.getByLabel("Warnings")).containsText("NearMiss");

        button("Copy").click();
        assertThat(button("Copied")).isVisible();
        explain(manifest + ((String) page.evaluate("navigator.clipboard.readText()")).indent(2));
        assertThat(page.locator(".grid td")).hasText(new String[] {"kept", "✓ yes", "✓ tolerated"});
    }

    @Test
    void itResumesTheFeedAfterARestartOfTheService() {
        visit("/");
        // Keeps the page away until the change has been made, so that only resuming can show it.
        page.route("**/v1/**", Route::abort);
        jar.kill();
        assertThat(alert()).containsText("may be out of date");
        jar.start();
        node("meanwhile");
        page.unrouteAll();

        assertThat(tile("meanwhile")).isVisible();
        assertThat(alert()).hasCount(0);
    }

    @Test
    void itListsAgainWhenItsCursorHasExpired() {
        page.route(
                "**/v1/events?*",
                stream -> {
                    node("unseen");
                    stream.resume(new Route.ResumeOptions().setUrl(api.baseUrl() + "/v1/events?after=999999999-0"));
                },
                new Page.RouteOptions().setTimes(1));
        List<String> listings = new ArrayList<>();
        page.onResponse(response -> {
            if (response.ok() && response.url().contains("/v1/nodes?")) {
                listings.add(response.url());
            }
        });
        visit("/");

        assertThat(tile("unseen")).isVisible();
        assertThat(listings).hasSize(2);
    }

    @Test
    void itFollowsTheSystemsDarkMode() {
        visit("/");
        assertThat(page.locator("body")).hasCSS("background-color", "rgb(245, 246, 248)");
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        assertThat(page.locator("body")).hasCSS("background-color", "rgb(16, 19, 24)");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aFleetOfMoreThanOnePageIsShownWholeAndStaysLive() {
        String fleet = IntStream.rangeClosed(1, 5001)
                .mapToObj("{apiVersion: v1, kind: Node, metadata: {name: many-%d}}\n"::formatted)
                .collect(Collectors.joining("---\n"));
        api.post("/v1/manifests", fleet).ok();
        visit("/#/fleet?q=many-");
        assertThat(page.locator(".tile")).hasCount(5001);

        api.post("/v1/nodes/many-999/taints", "\"fault:NoExecute\"").ok();
        assertThat(tile("many-999")).hasAttribute("data-state", "NoExecute");
    }

    private void visit(String address) {
        page.navigate(address);
        signIn(OPERATOR);
        assertThat(page.locator("#connection")).hasText("Live");
    }

    private void signIn(String token) {
        page.getByLabel("Bearer token").fill(token);
        page.keyboard().press("Enter");
    }

    private void preview(String taint) {
        page.getByPlaceholder("gpu-error=xid79:NoExecute").fill(taint);
        page.keyboard().press("Enter");
    }

    private void explain(String manifest) {
        page.getByLabel("Manifest").fill(manifest);
        button("Explain").click();
    }

    private Locator main() {
        return page.locator("main");
    }

    private Locator alert() {
        return page.getByRole(AriaRole.ALERT).first();
    }

    private Locator button(String name) {
        return page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name));
    }

    private Locator card(String title) {
        return page.locator("section:has(> h2:has-text('" + title + "'))");
    }

    private Locator tile(String node) {
        return page.locator(".tile[href='#/nodes/" + node + "']");
    }

    private static void node(String name, String... taints) {
        api.post(
                        "/v1/nodes",
                        Map.of("name", name, "labels", Map.of("pool", name.replaceAll("-.*", "")), "taints", taints))
                .ok();
    }

    private static void pod(String name, String node, int toleratedSeconds) {
        Map<String, Object> toleration = Map.of(
                "key", "fault", "operator", "Exists", "effect", "NoExecute", "tolerationSeconds", toleratedSeconds);
        api.post("/v1/namespaces/test/pods", Map.of("name", name, "nodeName", node, "tolerations", List.of(toleration)))
                .ok();
    }

    private static List<String> taintKeys(String node) {
        return api.get("/v1/nodes/" + node).ok().get("taints").findValuesAsString("key");
    }
}
