package dev.taintd.web;

import dev.taintd.problem.ProblemType;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;

/**
 * Answers that stay open. Each gets a thread of its own, outside the web server's, so hundreds of them starve no
 * request, and a reader that stalls blocks only itself until the server's write timeout drops it.
 */
@Component
public class Streams {

    /** Writes to the response until it is done, its reader leaves or its thread is interrupted. */
    public interface Writer {
        void write(HttpServletResponse response) throws IOException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(Streams.class);
    private static final int MAX_OPEN = 1000;

    private final Semaphore free = new Semaphore(MAX_OPEN);
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "stream");
        thread.setDaemon(true);
        return thread;
    });

    /** Once this returns, the route must leave the response alone. */
    public void open(HttpServletRequest request, HttpServletResponse response, Writer writer) {
        if (threads.isShutdown() || !free.tryAcquire()) {
            throw ProblemType.OVERLOADED.because("this replica takes no more than " + MAX_OPEN + " open streams");
        }
        AsyncContext exchange = request.startAsync();
        exchange.setTimeout(0);
        threads.execute(() -> {
            try {
                writer.write(response);
                complete(exchange);
            } catch (AsyncRequestNotUsableException readerGone) {
                // Tomcat completes it after a failed write. Racing it would leave a request that a shutdown waits for.
                LOG.debug("A stream ended: {}", readerGone.toString());
            } catch (IOException | RuntimeException ended) {
                LOG.debug("A stream ended: {}", ended.toString());
                complete(exchange);
            } finally {
                free.release();
            }
        });
    }

    /** A graceful shutdown would otherwise wait for streams that never end. */
    @EventListener(ContextClosedEvent.class)
    void closeAll() {
        threads.shutdownNow();
    }

    private static void complete(AsyncContext exchange) {
        try {
            exchange.complete();
        } catch (IllegalStateException alreadyClosed) {
            LOG.trace("The server closed the stream first", alreadyClosed);
        }
    }
}
