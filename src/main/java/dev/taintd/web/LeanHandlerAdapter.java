package dev.taintd.web;

import static java.util.Objects.requireNonNull;

import java.util.stream.Stream;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyEmitterReturnValueHandler;
import org.springframework.web.servlet.mvc.method.annotation.StreamingResponseBodyReturnValueHandler;

/** Spring's adapter, without two steps that together take a twelfth of a small request's time. */
final class LeanHandlerAdapter extends RequestMappingHandlerAdapter {

    @Override
    public void afterPropertiesSet() {
        super.afterPropertiesSet();
        // First, because Spring's own resolver builds a data binder for each flag.
        setArgumentResolvers(
                Stream.concat(Stream.of(new RequestArgumentResolver()), requireNonNull(getArgumentResolvers()).stream())
                        .toList());
        // These two inspect the generics of every answer. No route needs them: streams are written by Streams.
        setReturnValueHandlers(requireNonNull(getReturnValueHandlers()).stream()
                .filter(handler -> !(handler instanceof ResponseBodyEmitterReturnValueHandler
                        || handler instanceof StreamingResponseBodyReturnValueHandler))
                .toList());
    }
}
