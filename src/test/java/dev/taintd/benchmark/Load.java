package dev.taintd.benchmark;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Sends POSTs over kept-alive loopback sockets and parses almost nothing, so that the client costs little. */
record Load(int port) {

    static final int CONNECTIONS = 16;

    record Post(String path, String body) {}

    /** Requests a second, over all connections. */
    double rate(int count, IntFunction<Post> request) {
        ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS);
        long began = System.nanoTime();
        try {
            IntStream.range(0, CONNECTIONS)
                    .mapToObj(first -> CompletableFuture.runAsync(
                            () -> send(IntStream.iterate(first, n -> n < count, n -> n + CONNECTIONS), request),
                            threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            threads.shutdown();
        }
        return count / ((System.nanoTime() - began) / 1e9);
    }

    /** One request at a time. */
    double medianMillis(int count, IntFunction<Post> request) {
        return send(IntStream.range(0, count), request).stream()
                        .sorted()
                        .toList()
                        .get(count / 2)
                / 1e6;
    }

    private List<Long> send(IntStream numbers, IntFunction<Post> request) {
        List<Long> nanos = new ArrayList<>();
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            InputStream in = new BufferedInputStream(socket.getInputStream());
            for (int number : numbers.toArray()) {
                Post post = request.apply(number);
                String body = post.body().replace('\'', '"');
                String message = "POST " + post.path() + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: "
                        + body.length() + "\r\n\r\n" + body;
                long sent = System.nanoTime();
                socket.getOutputStream().write(message.getBytes(StandardCharsets.US_ASCII));
                receive(in);
                nanos.add(System.nanoTime() - sent);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return nanos;
    }

    private static void receive(InputStream in) throws IOException {
        String status = line(in);
        int length = -1;
        for (String header = line(in); !header.isEmpty(); header = line(in)) {
            if (header.startsWith("Content-Length: ")) {
                length = Integer.parseInt(header.substring("Content-Length: ".length()));
            }
        }
        byte[] body =
                length >= 0 || status.startsWith("HTTP/1.1 204") ? in.readNBytes(Math.max(0, length)) : chunks(in);
        if (!status.startsWith("HTTP/1.1 2")) {
            throw new IOException(status + " " + new String(body, StandardCharsets.UTF_8));
        }
    }

    private static byte[] chunks(InputStream in) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        int size;
        do {
            size = Integer.parseInt(line(in), 16);
            body.write(in.readNBytes(size));
            line(in);
        } while (size > 0);
        return body.toByteArray();
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n' && next != -1; next = in.read()) {
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
