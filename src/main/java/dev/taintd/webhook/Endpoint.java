package dev.taintd.webhook;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.web.util.UriComponentsBuilder;

/**
 * A URL's host and port. {@link URI} finds neither when the host has an underscore, as Compose's services often do.
 *
 * @param port -1 for the scheme's own
 */
record Endpoint(String host, int port) {
    static final String HOST = "[A-Za-z0-9._-]+|\\[[0-9A-Fa-f:.]+]";

    private static final Pattern AUTHORITY = Pattern.compile("(" + HOST + ")(?::([0-9]{1,5})?)?");
    private static final int MAX_PORT = 65_535;

    /** Empty if it names no server. */
    static Optional<Endpoint> of(URI url) {
        Matcher parts = AUTHORITY.matcher(Objects.requireNonNullElse(url.getRawAuthority(), ""));
        if (!parts.matches() || (url.getHost() == null && !parts.group(1).contains("_"))) {
            return Optional.empty();
        }
        int port = parts.group(2) == null ? -1 : Integer.parseInt(parts.group(2));
        return port == 0 || port > MAX_PORT
                ? Optional.empty()
                : Optional.of(new Endpoint(parts.group(1).toLowerCase(Locale.ROOT), port));
    }

    /** The URL in a form that the JDK's client takes: with the address in place of such a host. */
    static URI dialable(URI url) throws UnknownHostException {
        if (url.getHost() != null) {
            return url;
        }
        Endpoint endpoint = of(url).orElseThrow();
        InetAddress address = InetAddress.getByName(endpoint.host());
        String host = address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress();
        return UriComponentsBuilder.fromUri(url)
                .host(host)
                .port(endpoint.port())
                .build(true)
                .toUri();
    }
}
