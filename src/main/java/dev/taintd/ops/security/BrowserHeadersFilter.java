package dev.taintd.ops.security;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Tells browsers to run only taintd's own files in its pages, and never to show those pages inside another site. */
@Component
@Order(BrowserHeadersFilter.ORDER)
@SuppressWarnings("serial")
class BrowserHeadersFilter extends HttpFilter {

    /** Ahead of whatever reads a body or counts a request against a limit. */
    static final int ORDER = Ordered.HIGHEST_PRECEDENCE + 10;

    private static final String OWN_FILES_ONLY = "default-src 'none'; script-src 'self'; connect-src 'self';"
            + " img-src 'self' data:; font-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
    private static final String CONSOLE_POLICY = OWN_FILES_ONLY + "; style-src 'self'";
    private static final String SWAGGER_POLICY = OWN_FILES_ONLY + "; style-src 'self' 'unsafe-inline'";

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        response.setHeader("X-Content-Type-Options", "nosniff");
        String path = request.getServletPath();
        if (path.equals("/") || path.equals("/index.html") || path.startsWith("/console")) {
            protectPage(response, CONSOLE_POLICY);
        } else if (path.startsWith("/swagger-ui") || path.startsWith("/webjars")) {
            protectPage(response, SWAGGER_POLICY);
        }
        chain.doFilter(request, response);
    }

    private static void protectPage(HttpServletResponse response, String policy) {
        response.setHeader("Content-Security-Policy", policy);
        response.setHeader("X-Frame-Options", "DENY");
        response.setHeader("Referrer-Policy", "same-origin");
        response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
        response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
    }
}
