package dev.taintd.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Tokens, tabs, failures, and the pause that must work through them all. */
class ConnectionIT extends ConsoleScenario {
    @Test
    void aNewcomerSignsInOnceForBothPages() {
        page.navigate("/");
        signIn("not-the-token");
        assertThat(page.locator("dialog [role=alert]")).isVisible();
        signIn("Bearer " + OPERATOR);
        assertThat(main()).containsText("No nodes yet");
        assertThat(page.locator("#me")).hasText("on-call (operator)");

        node("first");
        assertThat(tile("first")).isVisible();
        page.getByText("API", new Page.GetByTextOptions().setExact(true)).click();
        page.locator(".auth-wrapper .authorize.locked").click();
        page.getByText("Logout").click();
        page.navigate("/");
        assertThat(page.getByLabel("Bearer token")).isVisible();
    }

    @Test
    void aTokenPastedIntoSwaggerUiWithItsQuotesServesTheConsole() {
        page.navigate("/swagger-ui/index.html");
        page.locator(".auth-wrapper .authorize").click();
        page.locator(".auth-container input").pressSequentially("“Bearer " + OPERATOR + "”");
        page.locator(".auth-btn-wrapper .authorize").click();
        assertThat(page.getByText("Logout")).isVisible();
        page.locator(".close-modal").click();

        page.locator(".info a[href='/']").click();

        assertThat(page.locator("#me")).hasText("on-call (operator)");
    }

    @Test
    void aTabThatWasHiddenIsNotLiveUntilItHasAskedAgain() {
        page.clock().install();
        visit("/#/drains");
        List<Route> unanswered = new ArrayList<>();
        page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})");
        page.route("**/v1/drains?*", unanswered::add);
        page.clock().fastForward(60_000);

        page.evaluate("delete document.hidden, document.dispatchEvent(new Event('visibilitychange'))");

        assertThat(connection()).hasText("Updating…");
        page.unroute("**/v1/drains?*");
        assertThat(connection()).hasText("Live");
    }

    @Test
    void aProxysNotFoundIsNoAnswer() {
        visit("/#/drains");
        page.route("**/v1/drains?*", route -> route.fulfill(new Route.FulfillOptions().setStatus(404)));

        assertThat(connection()).hasText("Stale");
    }

    @Test
    void thePauseWorksBesideManyTabsAndASecondEnterDoesNotUndoIt() {
        node("a");
        pod("hasty", "a", 0);
        visit("/#/countdowns");
        for (int tab = 0; tab < 7; tab++) {
            Page other = page.waitForPopup(() -> page.evaluate("void open('/')"));
            assertThat(other.locator("#connection")).hasText("Live");
        }
        page.getByLabel("Reason").fill("looking into it");
        page.keyboard().press("Enter");
        assertThat(page.locator("#banners")).containsText("Evictions are paused: looking into it (by on-call");
        post("/v1/nodes/a/taints", "'fault:NoExecute'");

        button("Resume evictions").press("Enter");
        assertThat(page.getByRole(AriaRole.ALERTDIALOG)).containsText("1 pod would be evicted");
        page.keyboard().press("Enter");
        assertThat(page.getByRole(AriaRole.ALERTDIALOG)).hasCount(0);
        assertThat(api.get("/v1/eviction-policy").ok().get("paused").asBoolean())
                .isTrue();

        button("Resume evictions").click();
        button("Resume and evict").click();
        assertThat(card("Lately evicted")).containsText("test/hasty");
        assertThat(page.locator("#banners")).isEmpty();
        assertThat(page.getByLabel("Reason")).isEmpty();
    }

    @Test
    void aPauseThatGetsNoAnswerEndsInAnError() {
        visit("/#/countdowns");
        page.route("**/v1/eviction-policy?", route -> {
            if (route.request().method().equals("GET")) {
                route.resume();
            }
        });
        button("Pause evictions").click();

        assertThat(main().getByRole(AriaRole.ALERT)).containsText("Nothing came within 10 seconds");
    }

    @Test
    void aNewTokenSeesOnlyItsOwnAndRepeatsNothing() {
        node("a", "fault:NoExecute");
        pod("theirs", "a", 3600);
        visit("/#/countdowns");
        assertThat(main()).containsText("test/theirs");
        List<String> writes = new ArrayList<>();
        page.onRequest(request -> {
            if (!request.method().equals("GET")) {
                writes.add(request.url());
            }
        });

        page.evaluate(
                "sessionStorage.setItem('taintd.token', 'expired'); document.querySelector('main form').requestSubmit()");
        signIn(TEAM);

        assertThat(page.locator("#me")).hasText("team (tainter)");
        assertThat(card("Counting down: 0 pods")).isVisible();
        assertThat(main()).not().containsText("theirs");
        assertThat(writes).hasSize(1);
    }

    @Test
    void oneFailingCallIsNamedAndTriedAgain() {
        api.patch("/v1/eviction-policy", Map.of("paused", true)).ok();
        visit("/");
        page.route("**/v1/eviction-policy?", Route::abort);
        api.patch("/v1/eviction-policy", Map.of("paused", false)).ok();
        assertThat(connection()).hasText("Stale");
        assertThat(alert()).containsText("Out of date: the pause switch.");

        page.unrouteAll();
        assertThat(connection()).hasText("Live");
        assertThat(page.locator("#banners")).isEmpty();
    }

    @Test
    void itCatchesUpAfterAnOutage() {
        visit("/");
        page.route("**/v1/**", Route::abort);
        assertThat(alert()).containsText("the fleet");
        node("meanwhile");
        page.unrouteAll();

        assertThat(tile("meanwhile")).isVisible();
        assertThat(connection()).hasText("Live");
    }

    @Test
    void itListsAgainWhenItsCursorHasExpired() {
        visit("/");
        page.route(
                "**/v1/events?after=*",
                poll -> poll.resume(new Route.ResumeOptions().setUrl(api.baseUrl() + "/v1/events?after=999999999-0")));
        node("unseen");

        assertThat(tile("unseen")).isVisible();
    }
}
