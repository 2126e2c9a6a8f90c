package dev.taintd.store.draft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {

    private final MemoryBudget budget = new MemoryBudget(1000);

    @Test
    void ofTwoThatRunShortTogetherOneIsToldToRetryAndTheOtherGoesOn() {
        MemoryBudget.Lease one = budget.lease();
        MemoryBudget.Lease other = budget.lease();
        one.take(500);
        other.take(500);

        assertThat(refusal(() -> other.take(1))).isEqualTo(ProblemType.OVERLOADED);
        one.take(500);
    }

    @Test
    void whatCouldNeverFitIsTooLarge() {
        assertThat(refusal(() -> budget.lease().keep(List.of("x".repeat(1000)))))
                .isEqualTo(ProblemType.TOO_LARGE);
    }

    @Test
    void closingGivesEverythingBackOnce() {
        MemoryBudget.Lease closed = budget.lease();
        closed.take(1000);
        closed.close();
        closed.close();

        budget.lease().take(1000);
        assertThat(refusal(() -> budget.lease().take(1))).isEqualTo(ProblemType.OVERLOADED);
    }

    private static ProblemType refusal(Runnable step) {
        return catchThrowableOfType(ProblemException.class, step::run).type();
    }
}
