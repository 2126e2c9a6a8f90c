package dev.taintd.ops.security;

import static org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher.pathPattern;

import dev.taintd.access.Caller;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.GlobalOpenApiCustomizer;
import org.springframework.boot.web.servlet.DelegatingFilterProxyRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.server.resource.web.authentication.BearerTokenAuthenticationFilter;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.context.AbstractSecurityWebApplicationInitializer;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.security.web.util.matcher.OrRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/**
 * Spring Security's filter chain, present only when there are tokens or an issuer. It establishes the {@link Caller};
 * what that caller may do is decided by the services, the same for both doors.
 */
@Configuration(proxyBeanMethods = false)
@Conditional(AuthenticationIs.On.class)
@EnableWebSecurity
class SecurityConfiguration {

    private static final Set<String> READS = Set.of("GET", "HEAD");

    /** None of these holds anything of the fleet. Swagger UI needs the API's description to offer its login. */
    private static final RequestMatcher OPEN = new OrRequestMatcher(Stream.of(
                    "/actuator/health/**",
                    "/",
                    "/index.html",
                    "/favicon.ico",
                    "/console/**",
                    "/webjars/lit-html/**",
                    "/swagger-ui.html",
                    "/swagger-ui/**",
                    "/v3/api-docs.yaml",
                    "/v3/api-docs/**")
            .<RequestMatcher>map(path -> pathPattern(path))
            .toList());

    @Bean
    SecurityFilterChain bearerTokens(HttpSecurity http, AuthSettings settings) {
        BearerTokenAuthenticationFilter bearer =
                new BearerTokenAuthenticationFilter(new BearerAuthenticationManager(settings));
        bearer.setAuthenticationEntryPoint(SecurityConfiguration::refuse);
        bearer.setAuthenticationFailureHandler(SecurityConfiguration::refuse);
        return http.securityMatcher(request -> !(READS.contains(request.getMethod()) && OPEN.matches(request)))
                // No cookie ever stands for a caller, so there is no session to keep or to forge a request with.
                .csrf(AbstractHttpConfigurer::disable)
                .sessionManagement(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .servletApi(AbstractHttpConfigurer::disable)
                .headers(AbstractHttpConfigurer::disable)
                .addFilter(bearer)
                .addFilterAfter(publishCaller(), AuthorizationFilter.class)
                .authorizeHttpRequests(requests -> requests.requestMatchers(pathPattern("/actuator/**"))
                        .access((caller, request) -> new AuthorizationDecision(readsTheFleet(caller.get())))
                        .anyRequest()
                        .authenticated())
                .exceptionHandling(errors -> errors.authenticationEntryPoint(SecurityConfiguration::refuse)
                        .accessDeniedHandler((request, response, denied) -> SecurityResponse.FORBIDDEN.send(
                                request, response, "The role node may not read the metrics")))
                .build();
    }

    /** A request is checked once, as it arrives: not again when its stream resumes or its error is rendered. */
    @Bean
    DelegatingFilterProxyRegistrationBean securityFilterRegistration() {
        var registration = new DelegatingFilterProxyRegistrationBean(
                AbstractSecurityWebApplicationInitializer.DEFAULT_FILTER_NAME);
        registration.setDispatcherTypes(DispatcherType.REQUEST);
        registration.setOrder(BrowserHeadersFilter.ORDER + 1);
        return registration;
    }

    @Bean
    RequestRejectedHandler malformedRequests() {
        // The firewall's own message may quote a header, and with it a token.
        return (request, response, rejected) -> SecurityResponse.MALFORMED.send(
                request, response, "The method is unknown, the path is not in normal form, or a header is malformed");
    }

    @Bean
    GlobalOpenApiCustomizer authorizeButton() {
        return api -> api.schemaRequirement(
                        "bearer",
                        new SecurityScheme()
                                .type(SecurityScheme.Type.HTTP)
                                .scheme("bearer")
                                .description("A token from taintd.auth.tokens, or a JWT from the OIDC issuer"))
                .addSecurityItem(new SecurityRequirement().addList("bearer"));
    }

    private static boolean readsTheFleet(@Nullable Authentication authentication) {
        return authentication != null && authentication.getPrincipal() instanceof Caller caller && caller.readsFleet();
    }

    private static Filter publishCaller() {
        return (request, response, chain) -> {
            Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
            if (authentication != null && authentication.getPrincipal() instanceof Caller caller) {
                request.setAttribute(Caller.class.getName(), caller);
            }
            chain.doFilter(request, response);
        };
    }

    private static void refuse(HttpServletRequest request, HttpServletResponse response, AuthenticationException cause)
            throws IOException {
        String reason = String.valueOf(cause.getMessage());
        if (cause instanceof AuthenticationServiceException) {
            SecurityResponse.ISSUER_UNAVAILABLE.send(request, response, reason);
        } else if (cause instanceof OidcTokens.NothingGranted) {
            SecurityResponse.FORBIDDEN.send(request, response, reason);
        } else if (cause instanceof OAuth2AuthenticationException) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer realm=\"taintd\", error=\"invalid_token\"");
            SecurityResponse.UNAUTHENTICATED.send(request, response, reason);
        } else {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer realm=\"taintd\"");
            SecurityResponse.UNAUTHENTICATED.send(
                    request, response, "Send a token in the header 'Authorization: Bearer <token>'");
        }
    }
}
