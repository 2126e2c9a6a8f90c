package dev.taintd.web.openapi;

import dev.taintd.web.Body;
import dev.taintd.web.Returns;
import io.swagger.v3.oas.models.Operation;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.method.HandlerMethod;

/** A handler, and what springdoc has made of it. */
record Route(RequestMethod method, String path, HandlerMethod handler, Operation operation) {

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

    boolean needsBody() {
        return Stream.of(handler.getMethod().getParameters())
                .map(parameter -> parameter.getAnnotation(Body.class))
                .noneMatch(body -> body != null && !body.required());
    }

    Optional<ResolvableType> answer() {
        Returns declared = handler.getMethodAnnotation(Returns.class);
        if (declared != null) {
            return Optional.of(ResolvableType.forClass(declared.value()));
        }
        ResolvableType returned = ResolvableType.forMethodReturnType(handler.getMethod(), handler.getBeanType());
        ResolvableType answer = returned.toClass() == ResponseEntity.class ? returned.getGeneric() : returned;
        return answer.toClass().isRecord() ? Optional.of(answer) : Optional.empty();
    }

    /** Its body then needs a name, which elsewhere the path gives. */
    boolean creates() {
        return status() == HttpStatus.CREATED;
    }

    boolean answersAsText() {
        return handler.hasMethodAnnotation(Returns.class);
    }

    HttpStatus status() {
        ResponseStatus declared = handler.getMethodAnnotation(ResponseStatus.class);
        return declared == null ? HttpStatus.OK : declared.code();
    }

    /** Whether its handler says that this parameter has no effect on it. */
    boolean hides(String parameter) {
        var declared = handler.getMethodAnnotation(io.swagger.v3.oas.annotations.Operation.class);
        return declared != null
                && Stream.of(declared.parameters())
                        .anyMatch(one -> one.hidden() && one.name().equals(parameter));
    }
}
