package dev.taintd.store.draft;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How much one turn of the write lane takes on. The longest turn is every other caller's worst wait.
 *
 * @param pods how many pods a change may bring in step in its own turn; the other limits follow from it
 * @param time a turn that has lasted this long takes no further command
 */
@ConfigurationProperties("taintd.turn")
public record TurnLimits(
        @DefaultValue("1000") int pods,
        @DefaultValue("100ms") Duration time) {

    /** For a draft that never enters the lane. */
    static final TurnLimits NONE = new TurnLimits(1_000_000_000, Duration.ofDays(1));

    private static final int MIN_PODS = 4;

    /** About a tenth of a second's worth of asking whether a pod fits a node. */
    private static final int JUDGMENTS_PER_POD = 500;

    public TurnLimits {
        if (pods < MIN_PODS || time.isNegative() || time.isZero()) {
            throw new IllegalArgumentException(
                    "taintd.turn.pods must be at least " + MIN_PODS + ", and taintd.turn.time more than zero");
        }
    }

    /** How many nodes a background job changes in one turn. */
    public int nodes() {
        return pods / MIN_PODS;
    }

    /** Whether one turn may look for a place for so many pods among so many nodes. */
    public boolean allowsPlacing(int podCount, int nodeCount) {
        return podCount <= pods && (long) podCount * nodeCount <= (long) pods * JUDGMENTS_PER_POD;
    }

    long changes() {
        return 2L * pods;
    }
}
