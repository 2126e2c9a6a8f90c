package dev.taintd.ops.security;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.taintd.access.Caller;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.Set;
import org.springframework.context.annotation.Conditional;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/**
 * Lets everyone in as {@link Caller#ANONYMOUS}, except a web page that is open in the user's browser. Such a page
 * gives itself away by its Origin, or, if it has pointed its own name at this machine (DNS rebinding), by the Host.
 */
@Component
@Conditional(AuthenticationIs.Off.class)
@Order(BrowserHeadersFilter.ORDER + 1)
@SuppressWarnings("serial")
class LocalAccessFilter extends HttpFilter {

    private final Set<String> allowedHosts;

    LocalAccessFilter(AuthSettings settings) {
        allowedHosts = settings.allowedHosts().stream()
                .map(host -> host.toLowerCase(Locale.ROOT))
                .collect(toUnmodifiableSet());
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String host = request.getServerName().toLowerCase(Locale.ROOT);
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (!isAddress(host) && !host.equals("localhost") && !allowedHosts.contains(host)) {
            SecurityResponse.FORBIDDEN.send(
                    request,
                    response,
                    "Without authentication taintd does not answer to the host '%s'. Add it to taintd.auth.allowed-hosts"
                            .formatted(host));
        } else if (origin != null && !isOwn(origin, request)) {
            SecurityResponse.FORBIDDEN.send(
                    request,
                    response,
                    "Without authentication taintd takes no request from a page of another origin, here '%s'"
                            .formatted(origin));
        } else {
            request.setAttribute(Caller.class.getName(), Caller.ANONYMOUS);
            chain.doFilter(request, response);
        }
    }

    /** Nobody can rebind an address, and no name ends in digits alone. */
    private static boolean isAddress(String host) {
        return host.startsWith("[") || host.chars().allMatch(c -> c == '.' || (c >= '0' && c <= '9'));
    }

    /** The port counts, as another local server's pages are foreign. The scheme does not: a proxy may have ended TLS. */
    private static boolean isOwn(String origin, HttpServletRequest request) {
        String host = request.getHeader(HttpHeaders.HOST);
        return host != null
                && (origin.equalsIgnoreCase("http://" + host) || origin.equalsIgnoreCase("https://" + host));
    }
}
