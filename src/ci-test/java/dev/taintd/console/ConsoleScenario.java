package dev.taintd.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.taintd.support.Api;
import dev.taintd.support.Chromium;
import dev.taintd.support.LiveTaintd;
import dev.taintd.support.NeedsPrograms;
import dev.taintd.support.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;

/** A story told to the console in a real browser, on a taintd with three tokens and an empty fleet. */
@NeedsPrograms
abstract class ConsoleScenario {
    static final String OPERATOR = "token-of-the-operator-in-this-test";
    static final String VIEWER = "token-of-the-viewer-in-this-test";
    /** May taint, and sees only the namespace "mine". */
    static final String TEAM = "token-of-the-team-in-this-test";

    private static final LiveTaintd TAINTD = LiveTaintd.on(
            TestDatabase.create(),
            "--taintd.auth.tokens[0].name=on-call",
            "--taintd.auth.tokens[0].role=operator",
            "--taintd.auth.tokens[0].token=" + OPERATOR,
            "--taintd.auth.tokens[1].name=guest",
            "--taintd.auth.tokens[1].role=viewer",
            "--taintd.auth.tokens[1].token=" + VIEWER,
            "--taintd.auth.tokens[2].name=team",
            "--taintd.auth.tokens[2].role=tainter",
            "--taintd.auth.tokens[2].token=" + TEAM,
            "--taintd.auth.tokens[2].namespaces=mine",
            "--taintd.auth.tokens[2].taint-keys=fault");
    private static Chromium chromium;

    final Api api = TAINTD.emptied().api().withToken(OPERATOR);
    Page page;

    @BeforeAll
    static void startTheBrowser() {
        chromium = new Chromium();
    }

    @AfterAll
    static void stopTheBrowser() {
        if (chromium != null) {
            chromium.close();
        }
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

    void visit(String address) {
        visit(address, OPERATOR);
    }

    void visit(String address, String token) {
        page.navigate(address);
        signIn(token);
        assertThat(connection()).hasText("Live");
    }

    void signIn(String token) {
        page.getByLabel("Bearer token").fill(token);
        page.keyboard().press("Enter");
    }

    Locator main() {
        return page.locator("main");
    }

    Locator connection() {
        return page.locator("#connection");
    }

    Locator alert() {
        return page.getByRole(AriaRole.ALERT).first();
    }

    Locator button(String name) {
        return page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name));
    }

    Locator link(String name) {
        return main().getByRole(AriaRole.LINK, new Locator.GetByRoleOptions().setName(name))
                .first();
    }

    Locator card(String title) {
        return page.locator("section:has(> h2:text-matches('^" + title + "'))").first();
    }

    Locator tile(String node) {
        return page.locator(".tile[href='#/nodes/" + node + "']");
    }

    void node(String name, String... taints) {
        api.post(
                        "/v1/nodes",
                        Map.of("name", name, "labels", Map.of("pool", name.replaceAll("-.*", "")), "taints", taints))
                .ok();
    }

    void pod(String name, String node, int toleratedSeconds) {
        Map<String, Object> toleration = Map.of(
                "key", "fault", "operator", "Exists", "effect", "NoExecute", "tolerationSeconds", toleratedSeconds);
        api.post("/v1/namespaces/test/pods", Map.of("name", name, "nodeName", node, "tolerations", List.of(toleration)))
                .ok();
    }

    /** @param template a manifest, in which %1$d counts from 1 */
    void many(int count, String template) {
        api.post(
                        "/v1/manifests",
                        IntStream.rangeClosed(1, count)
                                .mapToObj(template::formatted)
                                .collect(Collectors.joining("\n---\n")))
                .ok();
    }

    /** The body is JSON with single quotes. */
    void post(String path, String body) {
        api.post(path, body.replace('\'', '"')).ok();
    }

    JsonNode taints(String node) {
        return api.get("/v1/nodes/" + node).ok().get("taints");
    }
}
