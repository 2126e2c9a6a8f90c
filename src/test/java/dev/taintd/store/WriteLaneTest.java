package dev.taintd.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Ref;
import dev.taintd.pod.PodService;
import dev.taintd.problem.ProblemException;
import dev.taintd.support.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

class WriteLaneTest extends Scenario {

    private static final Call CALL = Call.by(Caller.ANONYMOUS);

    private final Store store = bean(Store.class);

    @Test
    void aRefusedCommandLeavesNothingForTheNext() {
        register("n", "'capacity': {'cpu': '1'}");
        PodRequest pod = new PodRequest(Meta.of(new Ref("team", "p")), PodSpec.EMPTY, "n", List.of());

        store.write(CALL, draft -> {
            assertThatThrownBy(() -> draft.attempt(Caller.ANONYMOUS, same -> {
                        bean(PodService.class).create(same, pod, false);
                        same.save(Node.named("undone"));
                        throw ProblemException.invalid("", "refused at the end");
                    }))
                    .isInstanceOf(ProblemException.class);
            return draft.save(Node.named("kept"));
        });

        assertThat(texts(api.get("/v1/events").ok().path("items"), "/data/node/version"))
                .containsExactly("1", "2");
        assertThat(store.view().fleet().hosts())
                .map(host -> host.name() + ":" + host.usage().pods())
                .containsExactly("kept:0", "n:0");
        assertThat(list(PODS)).isEmpty();
    }

    @Test
    void aDatabaseErrorFailsOnlyTheCommandThatCausedIt() {
        List<Integer> statuses = race(20, n -> {
            if (n % 4 == 0) {
                assertThatThrownBy(() -> store.write(
                                CALL, draft -> bean(JdbcTemplate.class).update("select 1 / 0")))
                        .hasMessageContaining("division by zero");
            }
            return api.post("/v1/nodes", named("n" + n));
        });

        assertThat(statuses).containsOnly(201);
        assertThat(list("/v1/events")).hasSize(20);
    }

    @Test
    void aUidCanBeDeletedAndUsedAgainInOneTurn() {
        submit("first", "'uid': 'same'");
        PodService pods = bean(PodService.class);

        store.write(CALL, draft -> {
            pods.delete(draft, pods.get(draft, new Ref("team", "first"), null));
            pods.create(
                    draft,
                    new PodRequest(Meta.of(new Ref("team", "second")).withUid("same"), PodSpec.EMPTY, null, List.of()),
                    false);
            assertThat(draft.pods().named(new Ref("team", "first"))).isEmpty();
            return draft.now();
        });

        api.get(PODS + "/first").expect(404);
        assertThat(pod("second").path("uid").asString()).isEqualTo("same");
    }
}
