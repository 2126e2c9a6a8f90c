package dev.taintd.rules;

import static dev.taintd.rules.Given.NOW;
import static dev.taintd.rules.Given.second;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class TokenBucketTest {

    @Test
    void itSavesUpNoMoreThanItsBurst() {
        TokenBucket bucket = new TokenBucket(4, 4, Instant.EPOCH, NOW);
        assertThat(bucket.spent()).isFalse();

        bucket.spend(3);
        assertThat(bucket.hasToken()).isTrue();
        bucket.spend(1);

        assertThat(bucket.hasToken()).isFalse();
        assertThat(bucket.spent()).isTrue();
        assertThat(bucket.nextTokenAt()).isEqualTo(NOW.plusMillis(250));
    }

    @Test
    void aDebtIsPaidOffBeforeTheNextToken() {
        TokenBucket bucket = new TokenBucket(1, 1, Instant.EPOCH, NOW);
        bucket.spend(10);

        assertThat(new TokenBucket(1, 1, bucket.emptyAt(), second(9)).hasToken())
                .isFalse();
        assertThat(new TokenBucket(1, 1, bucket.emptyAt(), second(10)).hasToken())
                .isTrue();
    }
}
