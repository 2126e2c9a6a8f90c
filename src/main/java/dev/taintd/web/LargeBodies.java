package dev.taintd.web;

import dev.taintd.problem.ProblemType;
import jakarta.servlet.http.HttpServletRequest;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** Lets bodies over the ordinary limit in one at a time, because the heap has room for one at its largest. */
@Component
public class LargeBodies {

    public interface Permit extends AutoCloseable {
        @Override
        void close();
    }

    private static final int PATIENCE_SECONDS = 5;

    private final Semaphore room = new Semaphore(1, true);

    /** A body of unknown length counts as large. */
    public Permit admit(HttpServletRequest request) {
        long length = request.getContentLengthLong();
        if ((length >= 0 && length <= Payload.MAX_BYTES) || length > Payload.MAX_FLEET_BYTES) {
            return () -> {};
        }
        try {
            if (room.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                return room::release;
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        throw ProblemType.OVERLOADED.because("another large body is being read");
    }
}
