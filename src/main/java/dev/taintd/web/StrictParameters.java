package dev.taintd.web;

import dev.taintd.access.Call;
import dev.taintd.json.Json;
import dev.taintd.problem.ProblemType;
import dev.taintd.web.input.Spelling;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/** A slip must never widen a call, so a query parameter that is unknown or empty is refused, as is a repeated one that takes no list. */
final class StrictParameters implements HandlerInterceptor {

    /** Each parameter that a route takes, with its type. */
    private final Map<List<Object>, Map<String, Class<?>>> byRoute = new ConcurrentHashMap<>();

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (request.getQueryString() != null && handler instanceof HandlerMethod route) {
            Map<String, Class<?>> known = byRoute.computeIfAbsent(
                    List.of(route.getBeanType(), route.getMethod()), absent -> parametersOf(route));
            request.getParameterMap().forEach((name, values) -> check(name, values, known));
        }
        return true;
    }

    private static void check(String name, String[] values, Map<String, Class<?>> known) {
        Class<?> type = known.get(name);
        if (type == null) {
            throw ProblemType.BAD_PARAMETER.because(Spelling.unknown("parameter", name, known.keySet())
                    + (name.equals("namespace")
                            ? ". A namespace goes in the path, as in /v1/namespaces/NAME/pods"
                            : ""));
        }
        boolean list = Collection.class.isAssignableFrom(type) || type.isArray();
        if (values.length > 1 && !list) {
            throw ProblemType.BAD_PARAMETER.because(name + " may be given only once");
        }
        for (String value : values) {
            if (Arrays.stream(list ? value.split(",", -1) : new String[] {value})
                    .anyMatch(String::isBlank)) {
                throw ProblemType.BAD_PARAMETER.because(name + " may not be empty: leave it out instead");
            }
            if (!Json.isStorable(value)) {
                throw ProblemType.BAD_PARAMETER.because(name + " may not hold a NUL character");
            }
            if (type == boolean.class || type == Boolean.class) {
                Parameters.flag(name, value);
            }
        }
    }

    private static Map<String, Class<?>> parametersOf(HandlerMethod route) {
        Map<String, Class<?>> known = new TreeMap<>();
        GuardParameters.takenBy(route).forEach(guard -> known.put(guard.name(), guard.type()));
        for (Parameter parameter : route.getMethod().getParameters()) {
            if (parameter.isAnnotationPresent(RequestParam.class)) {
                known.put(parameter.getName(), parameter.getType());
            } else if (parameter.isAnnotationPresent(ParameterObject.class)) {
                Stream.of(parameter.getType().getRecordComponents())
                        .forEach(field -> known.put(field.getName(), field.getType()));
            } else if (parameter.getType() == Call.class) {
                known.put("dryRun", boolean.class);
            } else if (parameter.getType() == Paging.class) {
                Paging.PARAMETERS.forEach(name -> known.put(name, String.class));
            }
        }
        return known;
    }
}
