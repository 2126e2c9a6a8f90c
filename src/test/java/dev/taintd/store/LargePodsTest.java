package dev.taintd.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.store.draft.MemoryBudget;
import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A few thousand pods like these would not fit the heap, so nothing may count them by the piece alone. */
@Tag("slow")
class LargePodsTest extends Scenario {

    private static final String OUTAGE = json("{'all': true, 'add': ['outage:NoExecute']}");

    private final List<String> names =
            IntStream.range(10, 80).mapToObj(number -> "p" + number).toList();

    @BeforeEach
    void submitThem() {
        register("n");
        names.forEach(name -> submit(name, on("n"), "'annotations': {'bulk': '" + "x".repeat(250_000) + "'}"));
    }

    @Test
    void aPageEndsEarlyAndTheNextGoesOnFromThere() {
        List<JsonNode> pages = new ArrayList<>(List.of(api.get("/v1/pods").ok()));
        while (pages.get(pages.size() - 1).has("next")) {
            pages.add(api.get("/v1/pods?page="
                            + pages.get(pages.size() - 1).path("next").asString())
                    .ok());
        }

        assertThat(pages).hasSizeGreaterThan(1);
        assertThat(pages.stream().flatMap(page -> texts(page.path("items"), "/name").stream()))
                .containsExactlyElementsOf(names);
        assertThat(texts(api.get("/api/v1/pods").ok().path("items"), "/metadata/name"))
                .isEqualTo(names);
    }

    @Test
    void withoutRoomAReaderMustWaitWhileWritesAndEvictionsGoOn() {
        Api.Reply refused;
        try (MemoryBudget.Lease others = takeAllMemory()) {
            refused = api.get("/v1/pods");
            register("small");
        }
        assertThat(refused.status()).isEqualTo(429);
        try (MemoryBudget.Lease others = takeAllMemory()) {
            assertThat(api.post("/v1/taint-changes", OUTAGE).ok().path("evictions"))
                    .hasSameSizeAs(names);
            settle();
        }
        assertThat(podsIn("Bound")).isEmpty();
    }

    /** It can only if every earlier request has given back what it took. */
    private static MemoryBudget.Lease takeAllMemory() {
        MemoryBudget.Lease lease = bean(MemoryBudget.class).lease();
        lease.take(Runtime.getRuntime().maxMemory() / 2);
        return lease;
    }
}
