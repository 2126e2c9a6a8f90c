package dev.taintd.support;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The machine's own Chromium or Chrome, headless, with one page open on a taintd. */
public final class Chromium implements AutoCloseable {

    private static final int PATIENCE_MILLIS = 60_000;
    private static final List<String> NAMES = List.of("chromium", "chromium-browser", "google-chrome");
    private static final String ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

    private final Playwright playwright =
            Playwright.create(new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    private final Browser browser = playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions()
                    .setExecutablePath(executable())
                    .setArgs(List.of(
                            "--disable-gpu",
                            "--disable-quic",
                            "--disable-background-networking",
                            "--disable-component-update",
                            "--disable-sync")));
    private final List<String> complaints = new ArrayList<>();

    /** A page with storage of its own. Close its context when done. */
    public Page open(String baseUrl) {
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
        complaints.clear();
        Page page = browser.newContext(new Browser.NewContextOptions()
                        .setBaseURL(baseUrl)
                        .setViewportSize(1280, 800)
                        .setIgnoreHTTPSErrors(true)
                        .setPermissions(List.of("clipboard-read", "clipboard-write")))
                .newPage();
        page.setDefaultTimeout(PATIENCE_MILLIS);
        page.onPageError(complaints::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                complaints.add(message.text());
            }
        });
        page.onRequest(request -> {
            if (request.url().startsWith("http") && !request.url().startsWith(baseUrl)) {
                complaints.add("asked the network for " + request.url());
            }
        });
        return page;
    }

    /** The latest page's script errors, breaches of its content security policy, and requests to other hosts. */
    public List<String> complaints() {
        return List.copyOf(complaints);
    }

    @Override
    public void close() {
        playwright.close();
    }

    private static Path executable() {
        String chosen = System.getProperty("chromium");
        Stream<Path> onPath = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(directory -> NAMES.stream().map(name -> Path.of(directory, name)));
        return (chosen != null ? Stream.of(Path.of(chosen)) : Stream.concat(onPath, Stream.of(Path.of(ON_A_MAC))))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> Assumptions.abort(
                        "The browser tests need one of " + NAMES + " on PATH, or -Dchromium=<its executable>"));
    }
}
