package dev.taintd.web.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.taintd.support.Chromium;
import dev.taintd.support.LiveTaintd;
import dev.taintd.support.NeedsPrograms;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Swagger UI in Chromium, behind a proxy that adds TLS. */
@NeedsPrograms
class SwaggerUiIT {
    /** JSON, a header, a merge patch and no body. The tour over HTTP covers the other operations. */
    private static final List<String> ONE_OF_EACH_FORM =
            List.of("registerNode", "replaceNode", "createPod", "patchPod", "taintNode", "listEvictions");

    @Test
    void theTourWorks(@TempDir Path folder) throws IOException {
        try (TlsProxy proxy = new TlsProxy(LiveTaintd.shared().emptied().port(), folder);
                Chromium chromium = new Chromium()) {
            Page page = chromium.open(proxy.url());
            page.navigate("/swagger-ui/index.html");

            execute(page, "applyManifests");
            execute(page, "changeTaints");
            assertThat(execute(page, "readEvents"))
                    .contains("DeletionByTaintManager")
                    .doesNotContain("pod.created");
            ONE_OF_EACH_FORM.forEach(id -> execute(page, id));

            assertThat(page.title()).isEqualTo("taintd API");
            assertThat(chromium.complaints()).isEmpty();
        }
    }

    /** Gives the answer as the page shows it. */
    private static String execute(Page page, String id) {
        Locator operation = page.locator(".opblock[id$='-" + id + "']").first();
        operation.locator(".opblock-summary-control").click();
        // The responses appear once the operation is resolved, and its examples are filled in.
        operation.locator(".responses-table .response").first().waitFor();
        operation.getByText("Try it out").click();
        operation.locator("button.execute").click();
        String shown = operation.locator(".live-responses-table .response").innerText();
        assertThat(shown).as(id).matches("(?s)\\s*20[014].*");
        operation.locator(".opblock-summary-control").click();
        return shown;
    }
}
