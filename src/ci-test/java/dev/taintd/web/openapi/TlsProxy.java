package dev.taintd.web.openapi;

import dev.taintd.support.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;

/** Ends TLS on loopback and passes the bytes on unchanged, so taintd cannot tell that the browser uses https. */
final class TlsProxy implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ServerSocket entrance;

    TlsProxy(int port, Path folder) throws IOException {
        Programs.bash(
                Programs.need("openssl")
                        + " req -x509 -newkey rsa:2048 -nodes -keyout tls.key -out tls.crt -subj /CN=proxy",
                folder,
                Map.of());
        PemSslStoreDetails keys = PemSslStoreDetails.forCertificates(Files.readString(folder.resolve("tls.crt")))
                .withPrivateKey(Files.readString(folder.resolve("tls.key")));
        entrance = SslBundle.of(new PemSslStoreBundle(keys, null))
                .createSslContext()
                .getServerSocketFactory()
                .createServerSocket(0, 50, InetAddress.getLoopbackAddress());
        threads.execute(() -> accept(port));
    }

    String url() {
        return "https://127.0.0.1:" + entrance.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        threads.shutdownNow();
    }

    private void accept(int port) {
        try {
            while (true) {
                Socket browser = entrance.accept();
                Socket taintd = new Socket(InetAddress.getLoopbackAddress(), port);
                threads.execute(() -> pump(browser, taintd));
                threads.execute(() -> pump(taintd, browser));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private static void pump(Socket from, Socket to) {
        try (from;
                to) {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException broken) {
            // The other side sees it close.
        }
    }
}
