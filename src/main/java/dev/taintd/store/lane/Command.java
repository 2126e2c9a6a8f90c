package dev.taintd.store.lane;

import dev.taintd.access.Caller;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.jdbc.Outages;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A write that waits for its turn, and the caller who waits for its outcome. */
public final class Command<T> {

    /** Longer than any one turn takes, unless the database is away or a very large manifest is being applied. */
    private static final Duration MAX_WAIT = Duration.ofSeconds(15);

    private static final Duration MAX_RUN = Duration.ofMinutes(2);

    private final Caller caller;
    private final Function<Draft, T> work;
    private final @Nullable Ref pod;
    private final CompletableFuture<T> answer = new CompletableFuture<>();
    private final AtomicBoolean claimed = new AtomicBoolean();
    private Runnable outcome = () -> {};

    private boolean started;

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

    /** For the lane. False if its caller has given up, and has been told that nothing was stored. */
    boolean start() {
        started = started || claimed.compareAndSet(false, true);
        return started;
    }

    /** Even a refusal is held back until the commit, because it may rest on the commands before it. */
    void run(Draft draft) {
        try {
            T result = draft.attempt(caller, work);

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

    T await() {
        try {
            if (!isAnsweredWithin(MAX_WAIT)) {
                if (claimed.compareAndSet(false, true)) {
                    throw ProblemType.OVERLOADED.because(
                            "the write waited " + MAX_WAIT.toSeconds() + " s for its turn; nothing was stored");
                }
                if (!isAnsweredWithin(MAX_RUN)) {
                    throw Outages.problem();
                }
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw Outages.problem();
        }
        return answer.join();
    }

    private boolean isAnsweredWithin(Duration limit) throws InterruptedException {
        try {
            answer.get(limit.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException late) {
            return false;
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failed);
        }
    }
}
