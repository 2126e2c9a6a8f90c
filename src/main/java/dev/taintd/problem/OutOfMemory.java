package dev.taintd.problem;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A JVM that has run out of memory may live on and answer nothing. A supervisor can restart one that has exited. */
public final class OutOfMemory {
    /** As with -XX:+ExitOnOutOfMemoryError, which a jar cannot set for itself. */
    private static final int EXIT_STATUS = 3;

    private static final byte[] MESSAGE = "taintd exits after an OutOfMemoryError\n".getBytes(UTF_8);

    private OutOfMemory() {}

    public static void exitIfCauseOf(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                // Logging would need memory.
                System.err.write(MESSAGE, 0, MESSAGE.length);
                Runtime.getRuntime().halt(EXIT_STATUS);
            }
        }
    }
}
