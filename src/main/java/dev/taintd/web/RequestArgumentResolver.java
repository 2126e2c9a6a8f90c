package dev.taintd.web;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.ProblemType;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerMapping;

/** Gives routes their {@link Caller}, {@link Call}, {@link Ref}, {@link Paging}, {@link Payload} and flags. */
public final class RequestArgumentResolver implements HandlerMethodArgumentResolver {

    public static final Set<Class<?>> TYPES = Set.of(Caller.class, Call.class, Ref.class, Paging.class, Payload.class);

    /** Fails closed: a request that the access filter did not see has no caller. */
    public static Caller caller(HttpServletRequest request) {
        if (request.getAttribute(Caller.class.getName()) instanceof Caller caller) {
            return caller;
        }
        throw ProblemType.UNAUTHENTICATED.because("send a bearer token");
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return TYPES.contains(parameter.getParameterType()) || isFlag(parameter);
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders)
            throws IOException {
        HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        Class<?> type = parameter.getParameterType();
        if (type == Caller.class) {
            return caller(request);
        } else if (type == Call.class) {
            return new Call(
                    caller(request),
                    Parameters.flag("dryRun", request.getParameter("dryRun")),
                    request.getHeader(HttpHeaders.IF_MATCH),
                    GuardParameters.of(request));
        } else if (type == Ref.class) {
            return ref(request);
        } else if (type == Paging.class) {
            return Paging.of(request);
        } else if (type == boolean.class) {
            String name = parameter.getParameter().getName();
            return Parameters.flag(name, request.getParameter(name));
        }
        return Payload.of(request, Payload.MAX_BYTES);
    }

    /** A query parameter that is off unless it is given. */
    private static boolean isFlag(MethodParameter parameter) {
        RequestParam declared = parameter.getParameterAnnotation(RequestParam.class);
        return parameter.getParameterType() == boolean.class
                && declared != null
                && declared.defaultValue().equals("false");
    }

    /** The path's {namespace} and {name}. A collection's name is empty. */
    private static Ref ref(HttpServletRequest request) {
        Map<?, ?> variables =
                request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE) instanceof Map<?, ?> map
                        ? map
                        : Map.of();
        String namespace = (String) variables.get("namespace");
        String name = requireNonNullElse((String) variables.get("name"), "");
        if (namespace != null && !Syntax.NAMESPACE.accepts(namespace)) {
            throw wrongInPath(request, "/namespace", Syntax.NAMESPACE.complaint(namespace));
        }
        if (!name.isEmpty() && !Syntax.NAME.accepts(name)) {
            throw wrongInPath(request, "/name", Syntax.NAME.complaint(name));
        }
        return new Ref(namespace, name);
    }

    /** Nothing of such a name can be created, and so nothing of it can be found. */
    private static ProblemException wrongInPath(HttpServletRequest request, String pointer, String complaint) {
        return List.of("POST", "PUT").contains(request.getMethod())
                ? ProblemException.invalid(pointer, complaint)
                : ProblemType.NOT_FOUND.because(complaint);
    }
}
