package dev.taintd.web;

import dev.taintd.json.Timestamps;
import dev.taintd.web.table.TableLayout;
import dev.taintd.web.table.TableMessageConverter;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.webmvc.autoconfigure.WebMvcRegistrations;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.converter.HttpMessageConverters;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.json.JsonMapper;

@Configuration(proxyBeanMethods = false)
class WebConfiguration implements WebMvcConfigurer, WebMvcRegistrations {

    private final List<TableLayout<?>> tables;

    private final ObjectProvider<JsonMapper> mapper;

    WebConfiguration(List<TableLayout<?>> tables, ObjectProvider<JsonMapper> mapper) {
        this.mapper = mapper;
        this.tables = tables;
    }

    /** Tables come last, so that a caller who accepts anything gets JSON. */
    @Override
    public void configureMessageConverters(HttpMessageConverters.ServerBuilder converters) {
        converters
                .withJsonConverter(new WholeJsonConverter(mapper.getObject()))
                .configureMessageConvertersList(all -> all.add(new TableMessageConverter(tables)));
    }

    /** Answers go through Spring Boot's mapper, so spring.jackson.* shapes them and never the stored rows. */
    @Bean
    JacksonModule timestamps() {
        return Timestamps.module();
    }

    /** curl labels every body as a form. Left to itself, Tomcat would read such a body as parameters. */
    @Bean
    TomcatConnectorCustomizer bodiesAreNeverForms() {
        return connector -> connector.setParseBodyMethods("");
    }

    @Override
    public RequestMappingHandlerMapping getRequestMappingHandlerMapping() {
        return new IndexedRoutes();
    }

    @Override
    public RequestMappingHandlerAdapter getRequestMappingHandlerAdapter() {
        return new LeanHandlerAdapter();
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {

        registry.addInterceptor(new StrictParameters()).addPathPatterns("/v1/**");
    }
}
