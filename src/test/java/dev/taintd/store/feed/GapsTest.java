package dev.taintd.store.feed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class GapsTest {
    @Test
    void skippedNumbersAreNoEvents() {
        Gaps gaps = new Gaps(List.of(new Gaps.Gap(1000, 989), new Gaps.Gap(5000, 3997)));

        assertThat(gaps.eventsBetween(8, 10)).isEqualTo(2);
        assertThat(gaps.eventsBetween(8, 1000)).isEqualTo(3);
        assertThat(gaps.eventsBetween(1000, 1002)).isEqualTo(2);
        assertThat(gaps.eventsBetween(8, 5001)).isEqualTo(7);
    }
}
