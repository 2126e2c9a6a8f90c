package dev.taintd.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.taintd.problem.ProblemType;
import dev.taintd.store.jdbc.Outages;
import dev.taintd.support.Scenario;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

class SearchesTest extends Scenario {

    private final JdbcTemplate jdbc = bean(JdbcTemplate.class);

    @Test
    void theDatabaseEndsASlowSearchBeforeTheSocketGivesUp() {
        assertThat(bean(Searches.class)
                        .<String>run(head -> jdbc.queryForObject("show statement_timeout", String.class)))
                .isEqualTo("7s");

        Throwable ended = catchThrowable(() -> bean(Searches.class).run(head -> {
            jdbc.execute("set local statement_timeout = 1");
            return jdbc.queryForList("select pg_sleep(60)");
        }));

        assertThat(Outages.problem(ended).type()).isEqualTo(ProblemType.TOO_SLOW);
    }

    @Test
    void searchesThatHaveTakenAllTheirPlacesLeavePodsAndTheFeedToBeRead() {
        submit("p");

        List<Integer> statuses = bean(Searches.class)
                .run(first -> CompletableFuture.supplyAsync(() -> bean(Searches.class)
                                .run(second -> List.of(
                                        api.get(PODS).status(),
                                        api.get("/v1/events").status())))
                        .join());

        assertThat(statuses).containsOnly(200);
    }
}
