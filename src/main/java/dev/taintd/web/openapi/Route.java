package dev.taintd.web.openapi;

import dev.taintd.web.Answer;
import dev.taintd.web.Body;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.method.HandlerMethod;

/** What a handler's signature tells about its route. */
record Route(RequestMethod method, String path, HandlerMethod handler) {

    String name() {
        return method + " " + path;
    }

    boolean takes(Class<?> argument) {
        return Arrays.asList(handler.getMethod().getParameterTypes()).contains(argument);
    }

    boolean isAboutOneResource() {
        return path.contains("{name}") || method == RequestMethod.PUT || method == RequestMethod.PATCH;
    }

    Optional<ResolvableType> body() {
        return Arrays.stream(handler.getMethod().getParameters())
                .map(parameter -> parameter.getAnnotation(Body.class))
                .filter(Objects::nonNull)
                .findFirst()
                .flatMap(body ->
                        body.value() == Void.class ? answer() : Optional.of(ResolvableType.forClass(body.value())));
    }

    Optional<ResolvableType> answer() {
        Answer declared = handler.getMethodAnnotation(Answer.class);
        if (declared != null) {
            return Optional.of(ResolvableType.forClass(declared.value()));
        }
        ResolvableType returned = ResolvableType.forMethodReturnType(handler.getMethod(), handler.getBeanType());
        ResolvableType answer = returned.toClass() == ResponseEntity.class ? returned.getGeneric() : returned;
        return answer.toClass().isRecord() ? Optional.of(answer) : Optional.empty();
    }

    HttpStatus status() {
        ResponseStatus declared = handler.getMethodAnnotation(ResponseStatus.class);
        return declared == null ? HttpStatus.OK : declared.code();
    }
}
