package dev.taintd.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.eviction.Evictor;
import dev.taintd.model.Meta;
import dev.taintd.model.Node;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Ref;
import dev.taintd.pod.PodService;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.support.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
                .containsExactly("2", "3");
        assertThat(store.view().fleet().hosts())
                .map(host -> host.name() + ":" + host.usage().pods())
                .containsExactly("kept:0", "n:0");
        assertThat(list(PODS)).isEmpty();
    }

    @Test
    void commandsThatWaitTogetherShareADraftAndSeeEachOther() {
        List<CompletableFuture<List<String>>> answers = inOneBatch(List.of(saving("a"), saving("b")));

        assertThat(answers).map(CompletableFuture::join).containsExactly(List.of("a"), List.of("a", "b"));
    }

    @Test
    void aDatabaseErrorFailsOnlyTheCommandThatCausedIt() {
        AtomicInteger runs = new AtomicInteger();
        List<CompletableFuture<List<String>>> answers = inOneBatch(List.of(
                saving("a").andThen(names -> {
                    runs.incrementAndGet();
                    return names;
                }),
                draft -> bean(JdbcTemplate.class).queryForList("select 1 / 0", String.class),
                saving("b")));

        assertThatThrownBy(answers.get(1)::join).hasMessageContaining("division by zero");
        assertThat(answers.get(2).join()).containsExactly("a", "b");
        assertThat(runs).as("once in the batch that failed, and once alone").hasValue(2);
        assertThat(list("/v1/events")).hasSize(2);
    }

    @Test
    void evictionsOvertakeOtherJobsButNoRequestAndNotTwiceInARow() {
        List<CompletableFuture<?>> answers = new ArrayList<>();

        whileTheLaneIsBusy(() -> {
            answers.add(queued(() -> store.writeAlone(saving("job"))));
            answers.add(queued(() -> store.writeEvictions(saving("due"))));
            answers.add(queued(() -> store.writeEvictions(saving("due-next"))));
            answers.add(queued(() -> store.write(CALL, saving("request"))));
        });
        answers.forEach(CompletableFuture::join);

        assertThat(texts(api.get("/v1/events").ok().path("items"), "/subject"))
                .containsExactly("request", "due", "job", "due-next");
    }

    @Test
    void aPodThatItsBudgetHasFreedOvertakesOtherJobsToo() {
        register("n");
        submit("held", on("n"), "'labels': {'app': 'db'}");
        String budgets = "/v1/namespaces/team/disruption-budgets";
        api.post(budgets, named("db", "'selector': {'matchLabels': {'app': 'db'}}", "'minAvailable': 1"))
                .ok();
        taint("n", "drain", "'respectBudgetsForSeconds': 60");
        at(1);
        api.delete(budgets + "/db").ok();
        Evictor evictor = bean(Evictor.class);
        List<CompletableFuture<?>> answers = new ArrayList<>();

        whileTheLaneIsBusy(() -> {
            answers.add(queued(() -> store.writeAlone(saving("job"))));
            // The first pass may only end the round in which the pod was still held.
            answers.add(queued(() -> List.of(evictor.pass(), evictor.pass())));
        });
        answers.forEach(CompletableFuture::join);

        assertThat(texts(
                        api.get("/v1/events?type=dev.taintd.pod.evicted,dev.taintd.node.registered")
                                .ok()
                                .path("items"),
                        "/subject"))
                .containsExactly("n", "team/held", "job");
    }

    @Test
    void thePauseIsAnsweredAheadOfTheWritesThatWait() {
        List<CompletableFuture<?>> answers = new ArrayList<>();
        whileTheLaneIsBusy(() -> {
            answers.add(queued(() -> store.write(CALL, saving("request"))));
            answers.add(queued(() -> store.writeAlone(saving("job"))));
            answers.add(queued(() -> store.writeFirst(CALL.caller(), saving("pause"))));
        });
        answers.forEach(CompletableFuture::join);

        assertThat(texts(api.get("/v1/events").ok().path("items"), "/subject"))
                .hasSize(3)
                .startsWith("pause");
    }

    @Test
    void aFullTurnLeavesTheRestOfItsBatchToTheNext() {
        Function<Draft, Long> filling = draft -> {
            IntStream.range(0, 2000).forEach(n -> draft.save(Node.named("n" + n)));
            return draft.base().number();
        };

        assertThat(inOneBatch(List.of(filling, draft -> draft.base().number())))
                .map(CompletableFuture::join)
                .containsExactly(1L, 2001L);
    }

    @Test
    void aReaderWhoSeesACommitBeforeItIsPublishedReplaysNothing() {
        AtomicReference<Fleet> seen = new AtomicReference<>();

        Fleet written = store.write(CALL, draft -> {
            draft.save(Node.named("n"));
            draft.afterCommit(() ->
                    seen.set(CompletableFuture.supplyAsync(store::view).join().fleet()));
            return draft.fleet();
        });

        assertThat(seen.get()).isSameAs(written);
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

    /** Gives the nodes that its draft then has. */
    private static Function<Draft, List<String>> saving(String node) {
        return draft -> {
            draft.save(Node.named(node));
            return draft.fleet().nodes().map(Node::name).toList();
        };
    }

    /** Keeps the lane busy until all of them wait, in this order. */
    private <T> List<CompletableFuture<T>> inOneBatch(List<Function<Draft, T>> commands) {
        List<CompletableFuture<T>> answers = new ArrayList<>();
        whileTheLaneIsBusy(() -> commands.forEach(command -> answers.add(queued(() -> store.write(CALL, command)))));
        return answers;
    }

    private void whileTheLaneIsBusy(Runnable queueing) {
        CompletableFuture<Boolean> entered = new CompletableFuture<>();
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        CompletableFuture<Boolean> busy =
                queued(() -> store.writeAlone(draft -> entered.complete(true) && released.join()));
        entered.join();
        try {
            queueing.run();
        } finally {
            released.complete(true);
        }
        busy.join();
    }

    /** Returns once the write waits for its answer. */
    private static <T> CompletableFuture<T> queued(Supplier<T> write) {
        AtomicReference<Thread> caller = new AtomicReference<>();
        CompletableFuture<T> answer = CompletableFuture.supplyAsync(write, work -> {
            caller.set(new Thread(work));
            caller.get().start();
        });
        await().pollInterval(Duration.ofMillis(5))
                .until(() -> Stream.of(caller.get().getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().equals("await")));
        return answer;
    }
}
