package dev.taintd.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/** The network between one replica and PostgreSQL, on loopback. It knows no protocol, and finds its cues as text. */
public final class Proxy implements AutoCloseable {

    /** Every write that changes something sends an event's type, after its rows and before its commit. */
    private static final String WRITE = "dev.taintd.";

    private static final String COMMITTED = "COMMIT\0";

    private enum Mishap {
        STALL_WITHIN_ROUND_TRIP,
        STALL_BEFORE_COMMIT,
        LOSE_COMMIT_ANSWER
    }

    private record Trap(Mishap mishap, CompletableFuture<Void> sprung) {}

    private final List<ServerSocket> entrances = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final AtomicReference<Trap> armed = new AtomicReference<>();

    private volatile UnaryOperator<String> rewrite = UnaryOperator.identity();

    public Proxy(List<Integer> databasePorts) throws IOException {
        for (int databasePort : databasePorts) {
            ServerSocket entrance = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
            entrances.add(entrance);
            threads.execute(() -> accept(entrance, databasePort));
        }
    }

    /** One for each of the database's. */
    public List<Integer> ports() {
        return entrances.stream().map(ServerSocket::getLocalPort).toList();
    }

    public void cutAll() {
        links.forEach(Link::cut);
    }

    /** The next write commits, and its connection breaks before the replica hears so. */
    CompletableFuture<Void> loseNextCommitAnswer() {
        return arm(Mishap.LOSE_COMMIT_ANSWER);
    }

    /** The next write holds the lock and falls silent halfway through a statement. Neither side sees it close. */
    CompletableFuture<Void> stallNextWriteWithinRoundTrip() {
        return arm(Mishap.STALL_WITHIN_ROUND_TRIP);
    }

    /** The same, but between two round trips. */
    CompletableFuture<Void> stallNextWriteBeforeCommit() {
        return arm(Mishap.STALL_BEFORE_COMMIT);
    }

    /** Changes every statement. It is padded to its old length, so that the message around it stays valid. */
    void rewrite(String sql, String shorter) {
        rewrite = sent -> sent.replace(sql, shorter + " ".repeat(sql.length() - shorter.length()));
    }

    @Override
    public void close() throws IOException {
        for (ServerSocket entrance : entrances) {
            entrance.close();
        }
        cutAll();
        threads.shutdownNow();
    }

    private CompletableFuture<Void> arm(Mishap mishap) {
        Trap trap = new Trap(mishap, new CompletableFuture<>());
        armed.set(trap);
        return trap.sprung();
    }

    private void accept(ServerSocket entrance, int databasePort) {
        while (!entrance.isClosed()) {
            try {
                connect(entrance.accept(), databasePort);
            } catch (IOException closedOrRefused) {
                // The replica sees its connection end, as it would without a proxy.
            }
        }
    }

    private void connect(Socket replica, int databasePort) throws IOException {
        try {
            Link link = new Link(replica, new Socket(InetAddress.getLoopbackAddress(), databasePort));
            links.add(link);
            threads.execute(() -> link.pump(link.replica, link.database, link::request));
            threads.execute(() -> link.pump(link.database, link.replica, link::answer));
        } catch (IOException refused) {
            replica.close();
            throw refused;
        }
    }

    private final class Link {

        private final Socket replica;
        private final Socket database;
        private volatile Trap trap;
        private volatile boolean stalled;

        Link(Socket replica, Socket database) throws IOException {
            this.replica = replica;
            this.database = database;
            replica.setTcpNoDelay(true);
            database.setTcpNoDelay(true);
        }

        void pump(Socket from, Socket to, UnaryOperator<String> meddle) {
            byte[] buffer = new byte[1 << 16];
            try {
                for (int size; (size = from.getInputStream().read(buffer)) >= 0; ) {
                    if (!stalled) {
                        String passed = meddle.apply(new String(buffer, 0, size, ISO_8859_1));
                        to.getOutputStream().write(passed.getBytes(ISO_8859_1));
                    }
                }
            } catch (IOException broken) {
                // Passed on below, like an orderly end.
            }
            if (!stalled) {
                cut();
            }
        }

        String request(String sent) {
            int write = sent.indexOf(WRITE);
            if (write >= 0 && trap == null) {
                trap = armed.getAndSet(null);
            }
            if (write >= 0 && springs(Mishap.STALL_WITHIN_ROUND_TRIP)) {
                stalled = true;
                return sent.substring(0, write);
            }
            return rewrite.apply(sent);
        }

        String answer(String sent) {
            if (sent.contains(COMMITTED) && springs(Mishap.LOSE_COMMIT_ANSWER)) {
                cut();
            } else if (springs(Mishap.STALL_BEFORE_COMMIT)) {
                stalled = true;
            }
            return sent;
        }

        void cut() {
            links.remove(this);
            try {
                replica.close();
                database.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private boolean springs(Mishap mishap) {
            return trap != null && trap.mishap() == mishap && trap.sprung().complete(null);
        }
    }
}
