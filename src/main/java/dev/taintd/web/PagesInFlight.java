package dev.taintd.web;

import dev.taintd.problem.ProblemType;
import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

/** Bounds the heap, and the threads, that large answers keep while slow readers take them in. */
@Component
public class PagesInFlight {
    /** A smaller answer fits the socket's buffer, and is gone at once. */
    private static final int FREE_BYTES = 256 << 10;

    private final Semaphore mebibytes =
            new Semaphore((int) (Runtime.getRuntime().maxMemory() >> 20) / 5);

    /** Counts until the current request has been answered. */
    public void hold(long bytes) {
        if (bytes <= FREE_BYTES) {
            return;
        }
        int needed = (int) (bytes >> 20) + 1;
        if (!mebibytes.tryAcquire(needed)) {
            throw ProblemType.OVERLOADED.because(
                    "too many large pages are on their way to their readers; try again shortly, or lower the limit");
        }
        RequestContextHolder.currentRequestAttributes()
                .registerDestructionCallback(
                        PagesInFlight.class.getName(),
                        () -> mebibytes.release(needed),
                        RequestAttributes.SCOPE_REQUEST);
    }
}
