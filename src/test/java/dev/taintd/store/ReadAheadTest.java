package dev.taintd.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.model.Pod;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.FeedTail;
import dev.taintd.support.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReadAheadTest extends Scenario {

    private final List<String> uids = new ArrayList<>();

    @BeforeEach
    void threePods() {
        register("n");
        for (String name : List.of("same", "changed", "deleted")) {
            submit(name, on("n"));
            uids.add(api.get(PODS + "/" + name).ok().path("uid").asString());
        }
    }

    @Test
    void onlyPodsThatNoWriteHasTouchedSinceAreHandedOver() {
        Consumer<Draft> handOver = bean(ReadAhead.class).pods(uids);
        api.patch(PODS + "/changed", json("{'ready': false}")).ok();
        api.delete(PODS + "/deleted").ok();

        assertThat(known(handOver)).containsExactly("same");
    }

    @Test
    void noneIsHandedOverOnceTheEventsInBetweenHaveLeftTheMemory() {
        Consumer<Draft> handOver = bean(ReadAhead.class).pods(uids);
        api.delete(PODS + "/deleted").ok();
        bean(FeedTail.class).advance(bean(Feed.class).head(), List.of());

        assertThat(known(handOver)).isEmpty();
    }

    private List<String> known(Consumer<Draft> handOver) {
        return bean(Store.class).writeAlone(draft -> {
            handOver.accept(draft);
            return uids.stream()
                    .map(draft.pods()::known)
                    .filter(Objects::nonNull)
                    .map(Pod::name)
                    .toList();
        });
    }
}
