package dev.taintd.rules;

import static dev.taintd.rules.Given.NOW;
import static dev.taintd.rules.Given.second;
import static dev.taintd.rules.Given.taint;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.HoldTerms;
import dev.taintd.model.Taint;
import java.util.List;
import org.junit.jupiter.api.Test;

class HoldsTest {

    private static final Taint TAINT = taint("a:NoExecute");

    private List<HeldTaint> taints = List.of();

    @Test
    void aTaintShowsItsOldestHoldsValueAndStaysUntilTheLastGoes() {
        taints = Holds.add(taints, HoldRequest.of(TAINT.withValue("1")), "first", NOW);
        taints = Holds.add(taints, HoldRequest.of(TAINT.withValue("2")), "second", second(5));
        assertThat(only().taint().value()).isEqualTo("1");

        release("first", 6);
        assertThat(only().taint().value()).isEqualTo("2");
        assertThat(only().timeAdded()).isEqualTo(NOW);

        release("second", 7);
        assertThat(taints).isEmpty();
    }

    @Test
    void changingOnesOwnValueNeedsOverwriteAndChangesEveryHold() {
        add("first", 0, null, null);
        add("second", 1, null, null);
        HoldRequest changed = HoldRequest.of(TAINT.withValue("new"));

        assertThatThrownBy(() -> Holds.add(taints, changed, "second", second(2)))
                .hasMessageContaining("overwrite");
        taints = Holds.add(taints, changed.overwriting(), "second", second(2));

        assertThat(only().holds()).extracting(Hold::value).containsExactly("new", "new");
        assertThat(only().holds()).extracting(Hold::since).containsExactly(NOW, second(1));
    }

    @Test
    void aTimeToLiveCountsFromTheLatestAddOrFromTheWindow() {
        add("bot", 0, null, 10L);
        add("bot", 7, null, 10L);
        add("planner", 7, 100L, 10L);

        assertThat(only().holds()).extracting(Hold::expiresAt).containsExactly(second(17), second(110));
        assertThat(Holds.lapse(taints, second(16))).isEqualTo(taints);
        assertThat(Holds.lapse(taints, second(17)).get(0).holders()).containsExactly("planner");
    }

    @Test
    void aWindowInThePastMeansNow() {
        add("planner", 50, 10L, 5L);

        assertThat(only().startsAt()).isNull();
        assertThat(only().holds().get(0).expiresAt()).isEqualTo(second(55));
    }

    @Test
    void renewingAWindowThatHasStartedChangesNothing() {
        add("planner", 0, 10L, null);
        List<HeldTaint> before = taints;
        add("planner", 20, 10L, null);

        assertThat(taints).isEqualTo(before);
    }

    @Test
    void aTaintStartsWithItsEarliestHoldAndWaitsAgainWhenOnlyFutureOnesRemain() {
        add("late", 0, 200L, null);
        add("early", 0, 100L, null);
        assertThat(only().startsAt()).isEqualTo(second(100));

        add("emergency", 5, null, null);
        assertThat(only().startsAt()).isEqualTo(second(5));

        release("emergency", 6);
        assertThat(only().startsAt()).isEqualTo(second(100));

        release("early", 250);
        assertThat(only().startsAt()).isEqualTo(second(100));
    }

    @Test
    void aLateSweepSeesTheGapBetweenALapsedHoldAndAWindow() {
        add("bot", 0, null, 4L);
        add("planner", 0, 6L, null);

        assertThat(Holds.lapse(taints, second(10)).get(0).startsAt()).isEqualTo(second(6));
    }

    @Test
    void budgetsGetAsLongAsTheMostUrgentStartedHoldAllows() {
        taints = Holds.add(
                taints, new HoldRequest(TAINT, null, false, new HoldTerms(null, null, null, 60L)), "drain", NOW);
        add("emergency", 0, 10L, null);

        assertThat(Holds.budgetPatienceSeconds(only(), second(9))).isEqualTo(60);
        assertThat(Holds.budgetPatienceSeconds(only(), second(10))).isZero();
    }

    private void add(String holder, long at, Long startsAt, Long ttl) {
        taints = Holds.add(
                taints,
                new HoldRequest(
                        TAINT, null, false, new HoldTerms(null, startsAt == null ? null : second(startsAt), ttl, null)),
                holder,
                second(at));
    }

    private void release(String holder, long at) {
        taints = Holds.release(
                taints, TAINT::hasIdentityOf, hold -> hold.holder().equals(holder), second(at));
    }

    private HeldTaint only() {
        assertThat(taints).hasSize(1);
        return taints.get(0);
    }
}
