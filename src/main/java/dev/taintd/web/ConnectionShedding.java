package dev.taintd.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.catalina.connector.Connector;
import org.apache.coyote.AbstractProtocol;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Stops keeping connections alive once half of those that Tomcat accepts are open. At its limit Tomcat answers nobody
 * new, and each idle connection takes 16 KiB of heap. Agents past the half connect again for each heartbeat.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 5)
class ConnectionShedding extends OncePerRequestFilter implements TomcatConnectorCustomizer {
    private volatile @Nullable AbstractProtocol<?> protocol;

    @Override
    public void customize(Connector connector) {
        if (protocol == null && connector.getProtocolHandler() instanceof AbstractProtocol<?> handler) {
            protocol = handler;
        }
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        AbstractProtocol<?> server = protocol;
        if (server != null
                && server.getMaxConnections() > 0
                && server.getConnectionCount() > server.getMaxConnections() / 2) {
            response.setHeader(HttpHeaders.CONNECTION, "close");
        }
        chain.doFilter(request, response);
    }
}
