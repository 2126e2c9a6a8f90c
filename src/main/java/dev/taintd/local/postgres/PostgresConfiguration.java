package dev.taintd.local.postgres;

import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.type.AnnotatedTypeMetadata;

@Configuration(proxyBeanMethods = false)
class PostgresConfiguration {

    /** The connection pool is built from this bean, so Spring stops the server last. */
    @Bean
    @Conditional(NoDatabaseConfigured.class)
    PrivatePostgres privatePostgres(PostgresSettings settings) {
        return PrivatePostgres.start(settings);
    }

    /** An empty URL counts as configured: an unset variable must not silently give a replica a database of its own. */
    static class NoDatabaseConfigured implements Condition {

        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return !Binder.get(context.getEnvironment())
                    .bind("spring.datasource.url", String.class)
                    .isBound();
        }
    }
}
