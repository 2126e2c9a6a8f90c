package dev.taintd.store.lane;

import dev.taintd.access.Caller;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.draft.Draft;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A write that waits for its turn, and the caller who waits for its outcome. */
public final class Command<T> {

    private final Caller caller;
    private final Function<Draft, T> work;
    private final @Nullable Ref pod;
    private final CompletableFuture<T> answer = new CompletableFuture<>();
    private Runnable outcome = () -> {};
    private List<Runnable> beforeAnswer = List.of();

    /** @param pod a pod that it will look up by name, so that one query can serve the whole batch */
    public Command(Caller caller, @Nullable Ref pod, Function<Draft, T> work) {
        this.caller = caller;
        this.pod = pod;
        this.work = work;
    }

    @Nullable
    Ref pod() {
        return pod;
    }

    /** Even a refusal is held back until the commit, because it may rest on the commands before it. */
    void run(Draft draft) {
        try {
            T result = draft.attempt(caller, work);
            beforeAnswer = draft.takeBeforeAnswer();
            outcome = () -> answer.complete(result);
        } catch (ProblemException refusal) {
            outcome = () -> fail(refusal);
        }
    }

    void answer() {
        outcome.run();
    }

    void fail(Throwable failure) {
        answer.completeExceptionally(failure);
    }

    public T await() {
        try {
            T result = answer.join();
            beforeAnswer.forEach(Runnable::run);
            return result;
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
    }
}
